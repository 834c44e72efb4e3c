"""Sending a match's games to an executor."""

from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from itertools import islice

from boardgames.arena.runner import Keeping, Played, play_fixtures
from boardgames.arena.schedule import Fixture, Terms

# Quick games travel in batches of about this long, so that sending them costs little.
_BATCH_SECONDS = 0.1
_BATCHES_UNDER_WAY = 256


def finished_batches(
    terms: Terms, waiting: Iterator[Fixture], keeping: Keeping | None, executor: Executor | None
) -> Iterator[list[Played]]:
    """Finished games, as they come."""
    if executor is None:
        yield from (play_fixtures(terms, [fixture], keeping)[0] for fixture in waiting)
        return
    running: set[Future[tuple[list[Played], float]]] = set()
    size, games, seconds = 1, 0, 0.0
    try:
        while True:
            while len(running) < _BATCHES_UNDER_WAY and (fixtures := list(islice(waiting, size))):
                running.add(executor.submit(play_fixtures, terms, fixtures, keeping))
            if not running:
                return
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            # Those that went well come first, so that an error loses none of them.
            for future in sorted(
                finished, key=lambda one: one.cancelled() or bool(one.exception())
            ):
                batch, took = future.result()
                games, seconds = games + len(batch), seconds + took
                size = max(1, min(int(_BATCH_SECONDS * games / (seconds + 1e-9)), games, 50))
                yield batch
    finally:
        for future in running:
            future.cancel()
