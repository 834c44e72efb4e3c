"""A position of a line game as SVG."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from boardgames.core.messages import counted
from boardgames.render.svg import ACCENT, MUTED, box, canvas, label, seat_caption, shape
from boardgames.tapatan.board import Board, drawn_places, grid_shape, rows
from boardgames.tapatan.moves import TapatanMove
from boardgames.tapatan.state import TapatanState
from boardgames.tapatan.text import MARKS

_LEFT, _TOP, _RIM = 72, 104, 44
# The distance between the nearest two points shrinks on a larger board, within these bounds.
_STEPS, _USUAL_EXTENT = (84, 120), 240
_FILLS = ("#b5382a", "#1f5f8b")
_WOOD, _GROOVE = "#d9bb8c", "#7a5a36"

Places = Mapping[str, tuple[float, float]]


def _places(board: Board) -> Places:
    places = drawn_places(board)
    step = max(_STEPS[0], min(_USUAL_EXTENT / max(map(max, places.values())), _STEPS[1]))
    return {
        point: (_LEFT + round(x * step), _TOP + round(y * step)) for point, (x, y) in places.items()
    }


def _stroke(points: Iterable[str], places: Places, color: str, width: int) -> str:
    corners = " ".join("{},{}".format(*places[point]) for point in points)
    style = {"stroke_width": width, "stroke_linecap": "round", "stroke_linejoin": "round"}
    return shape("polyline", points=corners, fill="none", stroke=color, **style)


def _token(seat: int, x: float, y: float, radius: float) -> str:
    disc = shape("circle", cx=x, cy=y, r=radius, fill=_FILLS[seat], stroke="white", stroke_width=2)
    return disc + label(MARKS[seat], x, y, radius, fill="white", font_weight="bold")


def _point_names(board: Board, places: Places, bottom: float) -> Iterator[str]:
    if not grid_shape(board):
        for point, (x, y) in places.items():
            yield box(x - 4 * len(point) - 2, y + 29, 8 * len(point) + 4, 14, 4, fill=_WOOD)
            yield label(point, x, y + 35, 13, fill="#4d371d")
        return
    for point in rows(board)[0]:
        yield label(point[0], places[point][0], bottom + 56, 13, fill=MUTED)
    for point, *_ in rows(board):
        yield label(point[1:], _LEFT - 56, places[point][1], 13, fill=MUTED)


def _board(state: TapatanState, last_move: TapatanMove | None) -> tuple[list[str], float, float]:
    """Its shapes, and how far its points reach to the right and down."""
    board = state.game._line_tables.board
    places = _places(board)
    right, bottom = map(max, zip(*places.values(), strict=True))
    size = right - _LEFT + 2 * _RIM, bottom - _TOP + 2 * _RIM
    parts = [box(_LEFT - _RIM, _TOP - _RIM, *size, 14, fill=_WOOD)]
    parts += [_stroke(path, places, _GROOVE, 4) for path in board.paths]
    if state.line():
        parts.append(_stroke(state.line(), places, "#3f8f4a", 16))
    for point, (x, y) in places.items():
        if last_move and point in (last_move.origin, last_move.target):
            radius = 33 if point == last_move.target else 15
            parts.append(shape("circle", cx=x, cy=y, r=radius, fill="#f2d16b", stroke=ACCENT))
        owner = state.owner(point)
        dot = shape("circle", cx=x, cy=y, r=8, fill=_GROOVE)
        parts.append(dot if owner is None else _token(owner, x, y, 27))
    return [*parts, *_point_names(board, places, bottom)], right, bottom


def draw_board(state: TapatanState, last_move: TapatanMove | None = None) -> str:
    """The board alone, without the players."""
    parts, right, bottom = _board(state, last_move)
    above = _TOP - _RIM - 12
    board = shape("g", *parts, transform=f"translate(0 {-above})")
    return canvas(right + _LEFT, bottom + 72 - above, "", [board])


def draw(
    state: TapatanState,
    last_move: TapatanMove | None,
    names: Sequence[str],
    variant_view: Any = None,
) -> str:
    parts, right, bottom = _board(state, last_move)
    outcome = (variant_view or state).outcome()
    for seat, top in ((1, 20), (0, bottom + 82)):
        facts = f"{counted(state.reserve(seat), 'token')} to place"
        if outcome:
            facts = "wins" if seat in outcome.winners else "loses" if outcome.winners else "draws"
        parts.append(_token(seat, 42, top + 9, 14))
        is_active = seat == state.player and not outcome
        parts.append(seat_caption(names[seat], facts, 64, top, is_active))
    return canvas(max(right + _LEFT, 300), bottom + 118, state.game.write_position(state), parts)
