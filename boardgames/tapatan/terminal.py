"""Tapatan and Achi in the terminal."""

from rich.console import Group, RenderableType
from rich.text import Text

from boardgames.frontends import Screen
from boardgames.tapatan import TapatanMove, TapatanState
from boardgames.tapatan.text import describe_seat, draw_board


class TapatanScreen(Screen):
    def notation(self) -> str:
        return "b2       place a token on b2\na1-b2    move a token from a1 to b2"

    def draw(self, view: TapatanState, last_move: TapatanMove | None) -> RenderableType:
        board = Text(draw_board(view, view.line() or ([last_move.target] if last_move else [])))
        board.highlight_regex(r"[-|/\\]", "dim")
        board.highlight_regex("X", "bold red")
        board.highlight_regex("O", "bold cyan")
        return Group(board, *(Text(describe_seat(view, seat)) for seat in range(2)))
