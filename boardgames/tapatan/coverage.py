"""The kinds of move in a line game that a check counts, and what it steers toward."""

from collections.abc import Hashable, Iterator

from boardgames.tapatan.game import LineGame
from boardgames.tapatan.moves import TapatanMove
from boardgames.tapatan.state import TapatanState


class LineCoverage:
    expected = ()

    def __init__(self, game: LineGame) -> None:
        jumps = game._line_tables.jumps if game.jump else ()
        self._jumps = {(origin, target) for origin, target, _ in jumps}

    def met(
        self, before: TapatanState, move: TapatanMove, after: TapatanState
    ) -> Iterator[tuple[str | None, Hashable]]:
        if move.origin:
            yield "moves", "jump" if (move.origin, move.target) in self._jumps else "slide"
        else:
            yield "moves", "placement" if move.target else "pass"
        yield None, ("move", move)
        yield None, ("line", after.line())
        # The mover's tokens alone, since few arrangements are enough to visit them all.
        yield None, ("tokens", after._other)
