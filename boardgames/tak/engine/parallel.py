"""Lazy SMP: helper threads search the same position, and share only the transposition table."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from threading import Thread

from boardgames.tak.engine._search import Search

MAX_THREADS = 256


@contextmanager
def helped_by(helpers: Sequence[Search], search: Callable[[Search, int], object]) -> Iterator[None]:
    """Call `search` with each helper and its number, in threads that stop with the block."""
    with ExitStack() as joins:
        try:
            for number, helper in enumerate(helpers):
                (thread := Thread(target=search, args=(helper, number), daemon=True)).start()
                joins.callback(thread.join)
            yield
        finally:
            for helper in helpers:
                helper.node_limit = 0
