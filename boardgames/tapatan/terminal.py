"""Line games in the terminal."""

from rich.console import Group, RenderableType
from rich.text import Text

from boardgames.core.variant import unwrapped
from boardgames.frontends import Screen
from boardgames.tapatan import TapatanMove, TapatanState
from boardgames.tapatan.tables import examples
from boardgames.tapatan.text import describe_seat, draw_board


class TapatanScreen(Screen):
    def notation(self) -> str:
        placement, slide = examples(unwrapped(self.game)._line_tables.board)
        return (
            f"{placement!s:8} place a token on {placement}\n"
            f"{slide!s:8} move a token from {slide.origin} to {slide.target}"
        )

    def draw(self, view: TapatanState, last_move: TapatanMove | None) -> RenderableType:
        board = Text(draw_board(view, view.line() or ([last_move.target] if last_move else [])))
        board.highlight_regex(r"[-|/\\]", "dim")
        board.highlight_regex("X", "bold red")
        board.highlight_regex("O", "bold cyan")
        return Group(board, *(Text(describe_seat(view, seat)) for seat in range(2)))
