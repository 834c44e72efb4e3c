"""Playing a match's games, here or in batches on an executor."""

from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import suppress
from copy import deepcopy
from itertools import islice
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import attrs

from boardgames.arena.schedule import MatchConfig, Pairing
from boardgames.core.errors import BoardGamesError, ForfeitError
from boardgames.core.messages import describe_error
from boardgames.core.outcome import Outcome
from boardgames.core.player import warm_up
from boardgames.live import LiveGame
from boardgames.options.players import make_player
from boardgames.records.formats import format_for, record_text
from boardgames.records.record import Record

_MAX_CAUSE_CHARS = 300


class GameResult(NamedTuple):
    """A finished game, with its record as text if it is to be kept."""

    number: int
    outcome: Outcome
    forfeit: str | None
    text: str = ""


@attrs.frozen
class OutputSpec:
    """Where a match's records go, and the tags that mark them as its own."""

    path: Path
    tags: tuple[tuple[str, str], ...]


def play_games(
    config: MatchConfig, pairings: Sequence[Pairing], output: OutputSpec | None
) -> tuple[list[GameResult], float]:
    """The games, and the seconds that they took."""
    began, results = perf_counter(), []
    for pairing in pairings:
        record, text = _play(config, pairing), ""
        if output is not None:
            tags = (*output.tags, ("Round", str(pairing.number + 1)), *record.tags)
            names = tuple(config.names[entrant] for entrant in pairing.lineup)
            kept = attrs.evolve(record, tags=tags, players=names)
            text = record_text(kept, format_for(output.path, config.game))
        assert record.outcome
        results.append(GameResult(pairing.number, record.outcome, record.tag("Forfeit"), text))
    return results, perf_counter() - began


def _play(config: MatchConfig, pairing: Pairing) -> Record[Any]:
    # Fresh players, so that no game depends on which others ran in this process.
    entrants = [config.players[entrant] for entrant in pairing.lineup]
    players = [
        make_player(one, config.game) if isinstance(one, str) else deepcopy(one) for one in entrants
    ]
    opening = pairing.opening
    live = LiveGame.begin(
        config.game, players, seed=pairing.seed, start=opening.start, max_moves=config.max_moves
    )
    try:
        for move in opening.moves:
            live.make(move)
        _play_out(live, config.clock)
    finally:
        with suppress(Exception):  # The game is decided, whatever a player does afterward.
            live.close()
    return live.record()


def _play_out(live: LiveGame[Any], clock: tuple[float, float] | None) -> None:
    seconds, increment = clock or (0, 0)
    left = [seconds] * len(live.players)
    unprepared = list(range(len(left))) if clock else []
    while live.outcome() is None:
        seat = unprepared[0] if unprepared else live.state.player
        try:
            if unprepared:
                warm_up(live.players[unprepared.pop(0)], live.game)
                continue
            began = perf_counter()
            answer = live.ask(clock=left[seat], increment=increment) if clock else live.ask()
            left[seat] -= perf_counter() - began
            if clock and left[seat] < 0:
                raise ForfeitError("ran out of time")
            left[seat] += increment
            move = live.state.check_move(answer)
        except (Exception, SystemExit) as error:
            cause = str(error) if isinstance(error, BoardGamesError) else describe_error(error)
            live.forfeit(seat, cause[:_MAX_CAUSE_CHARS])
        else:
            live.make(move)


# Quick games travel in batches of about this long, so that sending them costs little.
_BATCH_SECONDS = 0.1
_MAX_PENDING_BATCHES = 256


def finished_batches(
    config: MatchConfig,
    waiting: Iterator[Pairing],
    output: OutputSpec | None,
    executor: Executor | None,
) -> Iterator[list[GameResult]]:
    """Finished games, as they come."""
    if executor is None:
        yield from (play_games(config, [pairing], output)[0] for pairing in waiting)
        return
    running: set[Future[tuple[list[GameResult], float]]] = set()
    size, games, seconds = 1, 0, 0.0
    try:
        while True:
            while len(running) < _MAX_PENDING_BATCHES and (pairings := list(islice(waiting, size))):
                running.add(executor.submit(play_games, config, pairings, output))
            if not running:
                return
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            # Those that went well come first, so that an error loses none of them.
            for future in sorted(finished, key=lambda f: f.cancelled() or bool(f.exception())):
                batch, took = future.result()
                games, seconds = games + len(batch), seconds + took
                size = max(1, min(int(_BATCH_SECONDS * games / (seconds + 1e-9)), games, 50))
                yield batch
    finally:
        for future in running:
            future.cancel()
