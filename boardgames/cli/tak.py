"""Tak in the terminal."""

from collections.abc import Sequence
from typing import Any

import click
from rich.console import Group, RenderableType
from rich.text import Text

from boardgames.cli.output import plain
from boardgames.cli.screen import Screen
from boardgames.core.outcome import Outcome
from boardgames.core.protocol import View
from boardgames.tak import COMPILED, Tak, TakMove, TakState, _codes
from boardgames.tak.moves import path_of
from boardgames.tak.text import ENDINGS, LEGEND, describe_seat, draw_board

_NOTATION = """\
c3       place a flat on c3; Sc3 places a wall, and Cc3 a capstone
c3>      move the top piece of c3 right; < is left, + is up and - is down
3c3>12   lift three from c3, go right, and drop one, then two"""
# Options that some files do not state.
FILE_FLAGS = {
    "size": click.option("--size", type=int, help="Tak's size, if the file does not say."),
    "komi": click.option("--komi", type=float, help="Tak's komi, if the file does not say."),
}


def core_in_use() -> str:
    return f"Tak core {'compiled' if COMPILED else 'interpreted'}"


class TakScreen(Screen):
    @classmethod
    def position_flags(cls) -> list[click.Option]:
        names = ["--tps", "game_position"]
        return [click.Option(names, metavar="TPS", help="Start here. This also gives the size.")]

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

    def explain(self, outcome: Outcome) -> str:
        words = ENDINGS.get(outcome.reason) or super().explain(outcome)
        return (
            f"{words}, for {max(outcome.points)} points"
            if outcome.winners and outcome.points
            else words
        )

    def _call(self, state: TakState) -> Text:
        # Under a variant, the move that would make the road may be forbidden or may not win.
        called = isinstance(self.game, Tak) and state.is_tak()
        return Text("  Tak!" if called else "", "bold red")
