"""Tak in the terminal."""

from collections.abc import Sequence
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from boardgames.core.protocol import View
from boardgames.frontends import Screen
from boardgames.render.console import plain
from boardgames.tak import Tak, TakMove, TakState, _codes
from boardgames.tak.moves import path_of
from boardgames.tak.text import LEGEND, describe_seat, draw_board

_NOTATION = """\
c3       place a flat on c3; Sc3 places a wall, and Cc3 a capstone
c3>      move the top piece of c3 right; < is left, + is up and - is down
3c3>12   lift three from c3, go right, and drop one, then two"""


class TakScreen(Screen):
    position_flag = "--tps"

    def notation(self) -> str:
        return _NOTATION

    def draw(self, view: TakState, last_move: TakMove | None) -> RenderableType:
        board = Text(draw_board(view, view.road() or (path_of(last_move) if last_move else ())))
        files_start = board.plain.rindex("\n")
        board.highlight_regex(r"[.]", "dim")
        board.highlight_regex(r"[()]", "bold magenta")
        # The file letters include a "b", so pieces are sought only above them.
        stacks = board[:files_start]
        for letter, style in (("w", "black on bright_yellow"), ("b", "bright_white on blue")):
            stacks.highlight_regex(f"{letter}+", style)
            stacks.highlight_regex(f"{letter.upper()}[|^]?", f"bold {style}")
        parts = [stacks + board[files_start:], Text(LEGEND, "dim")]
        parts += [Text(describe_seat(view, seat)) for seat in range(2)]
        if last_move is not None:
            parts.append(Text(f"Last move: {last_move}").append(self._call(view)))
        return Group(*parts)

    def advice(self, view: TakState, moves: Sequence[TakMove]) -> RenderableType | None:
        if view._board.phase == _codes.NORMAL_PLAY:
            return None
        pieces = "two flats" if view._board.phase == _codes.DOUBLE_SWAP else "a flat"
        return Text(f"Your first turn places {pieces} of your opponent's, such as {moves[0]}.")

    def narrate(self, before: View[Any], move: TakMove, after: TakState) -> list[RenderableType]:
        return [plain(f"{self.names[before.player]} played {move}.").append(self._call(after))]

    def place_in_log(self, view: TakState) -> tuple[int, int]:
        return view.ply // 2 + 1, view.player

    def _call(self, state: TakState) -> Text:
        # Under a variant, the move that would make the road may be forbidden or may not win.
        called = isinstance(self.game, Tak) and state.is_tak()
        return Text("  Tak!" if called else "", "bold red")
