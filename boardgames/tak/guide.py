"""Tak's rules for players, as they are under one game's options."""

from collections.abc import Mapping
from pathlib import Path

from boardgames.core.messages import counted
from boardgames.render.svg import box, canvas, label
from boardgames.tak import Piece, Tak
from boardgames.tak.moves import path_of
from boardgames.tak.options import for_seat
from boardgames.tak.picture import CELL, MOVED, ROAD, SQUARES, draw_board, draw_piece

_TEMPLATE = Path(__file__).with_suffix(".md")
_OPENINGS = {
    "swap": "On your very first turn, you place a flat for your **opponent**. After that, do",
    "double-black-stack": (
        "White starts by placing a stack of two black flats, and Black by placing a white one. "
        "After that, do"
    ),
}


def illustrated_rules(game: Tak) -> tuple[str, Mapping[str, str]]:
    white, black = (
        f"{counted(for_seat(game.stones, seat), 'stone')} and "
        f"{counted(for_seat(game.capstones, seat), 'capstone')}"
        for seat in range(2)
    )
    text = _TEMPLATE.read_text(encoding="utf-8").format(
        size=game.size,
        reserves=f"You each have {white}."
        if white == black
        else f"White has {white}, Black {black}.",
        opening=_OPENINGS.get(game.opening, "Do"),
        komi=f" Black gets {game.komi} extra in this count, the *komi*." if game.komi else "",
    )
    return text, {"road": _road(), "pieces": _pieces(), "spread": _spread()}


def _road() -> str:
    state = Tak().read_position("x,2,x,2,x/1,1,2S,x2/2,21,1C,2,x/x,2,1,1,1/x2,2C,1S,2 2 10")
    side = 5 * CELL + 16
    return canvas(side, side, "", draw_board(state, dict.fromkeys(state.road(), ROAD), 8, 8))


def _pieces() -> str:
    parts = [box(0, 0, 330, 150, 12, fill=SQUARES[1])]
    for place, piece in enumerate([Piece(0, "flat"), Piece(0, "wall"), Piece(0, "capstone")]):
        x = 55 + 110 * place
        parts += [draw_piece(piece._replace(seat=seat), x, 34 + 56 * seat, 1) for seat in range(2)]
        parts.append(label(piece.kind.capitalize(), x, 133, 16, font_weight="bold"))
    return canvas(330, 150, "", parts)


def _spread() -> str:
    before = Tak(size=3).read_position("x3/121,x,2/x3 1 5")
    move = before.check_move("3a2>21")
    after, side = before.apply(move), 3 * CELL + 16
    parts = [
        *draw_board(before, {move.square: MOVED}, 8, 8),
        *draw_board(after, dict.fromkeys(path_of(move)[1:], MOVED), side + 24, 8),
        label("Before", side / 2, side + 18, 22),
        label("After", 1.5 * side + 16, side + 18, 22),
    ]
    return canvas(2 * side + 16, side + 40, "", parts)
