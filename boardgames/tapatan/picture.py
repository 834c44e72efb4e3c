"""A Tapatan or Achi position as SVG."""

from collections.abc import Sequence

from boardgames.core.messages import counted
from boardgames.render.svg import ACCENT, MUTED, box, canvas, label, seat_caption, shape
from boardgames.tapatan.game import TapatanState
from boardgames.tapatan.grid import PATHS, POINTS
from boardgames.tapatan.moves import TapatanMove
from boardgames.tapatan.text import MARKS

_STEP, _LEFT, _TOP = 120, 72, 104
_FILLS = ("#b5382a", "#1f5f8b")
_WOOD, _GROOVE = "#d9bb8c", "#7a5a36"


def _place(point: str) -> tuple[int, int]:
    rank, file = divmod(POINTS.index(point), 3)
    return _LEFT + file * _STEP, _TOP + (2 - rank) * _STEP


def _stroke(points: Sequence[str], color: str, width: int) -> str:
    (x1, y1), (x2, y2) = _place(points[0]), _place(points[-1])
    style = {"stroke": color, "stroke_width": width, "stroke_linecap": "round"}
    return shape("line", x1=x1, y1=y1, x2=x2, y2=y2, **style)


def _token(seat: int, x: float, y: float, radius: float) -> str:
    disc = shape("circle", cx=x, cy=y, r=radius, fill=_FILLS[seat], stroke="white", stroke_width=2)
    return disc + label(MARKS[seat], x, y, radius, fill="white", font_weight="bold")


def draw(state: TapatanState, last_move: TapatanMove | None, names: Sequence[str]) -> str:
    game = state.game
    parts = [box(_LEFT - 44, _TOP - 44, 2 * _STEP + 88, 2 * _STEP + 88, 14, fill=_WOOD)]
    parts += [_stroke(path, _GROOVE, 4) for path in PATHS.get(game.movement, PATHS["lines"])]
    if state.line():
        parts.append(_stroke(state.line(), "#3f8f4a", 16))
    for point in POINTS:
        x, y = _place(point)
        if last_move and point in (last_move.origin, last_move.target):
            radius = 33 if point == last_move.target else 15
            parts.append(shape("circle", cx=x, cy=y, r=radius, fill="#f2d16b", stroke=ACCENT))
        owner = state.owner(point)
        dot = shape("circle", cx=x, cy=y, r=8, fill=_GROOVE)
        parts.append(dot if owner is None else _token(owner, x, y, 27))
    for line in range(3):
        parts.append(
            label("abc"[line], _LEFT + line * _STEP, _TOP + 2 * _STEP + 56, 13, fill=MUTED)
        )
        parts.append(label(3 - line, _LEFT - 56, _TOP + line * _STEP, 13, fill=MUTED))
    outcome = state.outcome()
    for seat, y in ((1, 20), (0, _TOP + 2 * _STEP + 82)):
        facts = f"{counted(state.reserve(seat), 'token')} to place"
        if outcome:
            facts = "wins" if seat in outcome.winners else "loses" if outcome.winners else "draws"
        parts.append(_token(seat, 42, y + 9, 14))
        parts.append(seat_caption(names[seat], facts, 64, y, seat == state.player and not outcome))
    return canvas(2 * (_LEFT + _STEP), _TOP + 2 * _STEP + 118, game.write_position(state), parts)
