"""A Tak position as SVG."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from boardgames.core.messages import counted
from boardgames.core.outcome import Outcome
from boardgames.render.svg import ACCENT, MUTED, box, canvas, label, seat_caption, shape
from boardgames.tak.moves import TakMove, path_of
from boardgames.tak.state import Piece, TakState

CELL, _MARGIN, _CAPTION = 76, 28, 50
_FILLS = ("#fffaf0", "#33302e")
_EDGES = ("#6b5b45", "#0f0e0d")
SQUARES = ("#c9a672", "#d9bb8c")
MOVED, ROAD = "#f2d16b", "#8fc08a"
_LAYER, _THINNEST_LAYER, _LAYERS_ROOM = 7, 2, 64


def draw(
    state: TakState, last_move: TakMove | None, names: Sequence[str], variant_view: Any = None
) -> str:
    size, outcome = state.game.size, (variant_view or state).outcome()
    side = size * CELL
    width = max(side + 2 * _MARGIN, 360)
    left, top = (width - side) // 2, _CAPTION + 8
    tints = dict.fromkeys(path_of(last_move) if last_move else (), MOVED)
    tints |= dict.fromkeys(state.road(), ROAD)
    parts = [*draw_board(state, tints, left, top)]
    for line in range(size):
        middle = (line + 0.5) * CELL
        parts.append(label("abcdefgh"[line], left + middle, top + side + 15, 13, fill=MUTED))
        parts.append(label(size - line, left - 15, top + middle, 13, fill=MUTED))
    for seat, y in ((1, 18), (0, top + side + 40)):
        parts.append(draw_piece(Piece(seat, "flat"), _MARGIN + 10, y + 9, 0.55))
        active = seat == state.player and not outcome
        parts.append(seat_caption(names[seat], _facts(state, seat), _MARGIN + 30, y, active))
    # Under a variant, the move that would make the road may be forbidden or may not win.
    threat = "Tak!" if variant_view is None and state.is_tak() else ""
    words = _result(state, outcome) if outcome else threat
    call = label(words, width - _MARGIN, 35, 14, "end", fill=ACCENT, font_weight="bold")
    return canvas(width, top + side + 76, state.tps(), [*parts, call])


def draw_board(state: TakState, tints: Mapping[str, str], left: float, top: float) -> Iterator[str]:
    size = state.game.size
    yield box(left - 4, top - 4, size * CELL + 8, size * CELL + 8, 8, fill="#7a5a36")
    for index, square in enumerate(state.game.squares):
        rank, file = divmod(index, size)
        x, y = left + file * CELL, top + (size - 1 - rank) * CELL
        fill = tints.get(square, SQUARES[(rank + file) % 2])
        yield box(x + 1, y + 1, CELL - 2, CELL - 2, 4, fill=fill)
        yield from _stack(state.stack(square), x, y, size)


def _facts(state: TakState, seat: int) -> str:
    komi = f" {state.game.komi:+} komi" if seat and state.game.komi else ""
    stones, capstones = state.reserve(seat)
    left = counted(stones, "stone") + (f", {counted(capstones, 'cap')}" if capstones else "")
    return f"{counted(state.flats()[seat], 'flat')}{komi} · {left} left"


def _result(state: TakState, outcome: Outcome) -> str:
    return f"{state.game.seat_name(outcome.winners[0])} wins" if outcome.winners else "Draw"


def _stack(pieces: Sequence[Piece], x: float, y: float, carry_limit: int) -> Iterator[str]:
    """The top piece from above and, if it covers others, the whole stack from the side."""
    if len(pieces) == 1:
        yield draw_piece(pieces[0], x + CELL / 2, y + CELL / 2, 1)
    elif pieces:
        yield draw_piece(pieces[-1], x + 27, y + CELL / 2 - 5, 0.9)
        yield label(len(pieces), x + 27, y + CELL - 12, 12, font_weight="bold")
        yield from _layers(pieces, x + 53, y + CELL - 6, carry_limit)


def _layers(pieces: Sequence[Piece], x: float, floor: float, carry_limit: int) -> Iterator[str]:
    """Pieces too deep to be carried are narrower, and in a very tall stack they are thinner."""
    deep, carried = pieces[:-carry_limit], pieces[-carry_limit:]
    thickness = max(min(_LAYER, _LAYERS_ROOM / len(pieces)), 5)
    if deep:
        thin = min(thickness, (_LAYERS_ROOM - thickness * len(carried)) / len(deep))
        apart = thin >= _THINNEST_LAYER
        runs = (
            [(piece, 1) for piece in deep] if apart else [(p, len([*g])) for p, g in groupby(deep)]
        )
        for piece, count in runs:
            floor -= thin * count
            style = {"fill": _FILLS[piece.seat], "stroke": "#8a7a63", "stroke_width": 0.5 * apart}
            yield box(x + 4, floor, 10, thin * count, 0, **style)
    for piece in carried:
        floor -= thickness
        yield box(x, floor, 18, thickness, 1.5, fill=_FILLS[piece.seat], stroke="#8a7a63")


def draw_piece(piece: Piece, x: float, y: float, scale: float) -> str:
    if piece.kind == "capstone":
        body = shape("circle", r=20) + shape("circle", r=9, fill="none", stroke="#9a8a72")
    elif piece.kind == "wall":
        body = box(-7, -23, 14, 46, 3, transform=f"rotate({45 if piece.seat else -45})")
    else:
        body = box(-21, -21, 42, 42, 6)
    return shape(
        "g",
        body,
        transform=f"translate({x} {y}) scale({scale})",
        fill=_FILLS[piece.seat],
        stroke=_EDGES[piece.seat],
        stroke_width=2,
    )
