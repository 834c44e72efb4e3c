"""The moves of Tapatan, their notation, and which ones a board allows."""

import re
from functools import cache

import attrs

from boardgames.core.errors import NotationError
from boardgames.core.messages import quote
from boardgames.core.protocol import normalize
from boardgames.tapatan.grid import BIT, CENTER, POINTS, between, joined


@attrs.frozen
class TapatanMove:
    """A placement (`b2`), a slide or jump (`a1-b2`), or `pass`.

    Attributes:
        origin: The point that a token leaves; `None` for a placement or a pass.
        target: The point that it reaches; `None` for a pass.
    """

    origin: str | None
    target: str | None

    def __str__(self) -> str:
        return f"{self.origin}-{self.target}" if self.origin else self.target or "pass"


# Sharing equal moves lets `apply` recognize most of them by identity.
_move = cache(TapatanMove)
PASS = _move(None, None)


def read_move(notation: str) -> TapatanMove:
    text = normalize(notation)
    if text == "pass":
        return PASS
    if match := re.fullmatch(r"(?:([a-c][1-3])[-\u2013]?)?([a-c][1-3])", text):
        return _move(match[1], match[2])
    raise NotationError(
        f"cannot read {quote(notation)} as a move, such as b2 or a1-b2; the points are a1 to c3"
    )


@cache
def placements(occupied: int, center_opening: bool) -> tuple[TapatanMove, ...]:
    barred = occupied if occupied or center_opening else BIT[CENTER]
    return tuple(_move(None, point) for point in POINTS if not barred & BIT[point])


@cache
def _routes(movement: str, jump: bool) -> tuple[tuple[TapatanMove, int, int, int], ...]:
    """Each move with the points that it needs: its own, empty, and (for a jump) occupied."""
    routes = []
    for origin in POINTS:
        for target in POINTS:
            if joined(origin, target, movement):
                routes.append((_move(origin, target), BIT[origin], BIT[target], 0))
            elif jump and (over := between(origin, target, movement)):
                routes.append((_move(origin, target), BIT[origin], BIT[target], BIT[over]))
    return tuple(routes)


@cache
def slides_and_jumps(own: int, other: int, movement: str, jump: bool) -> tuple[TapatanMove, ...]:
    occupied = own | other
    return tuple(
        move
        for move, origin, target, over in _routes(movement, jump)
        if own & origin and not occupied & target and occupied & over == over
    )
