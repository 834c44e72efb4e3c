"""Line games: their options, their start, and their notation for positions."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar

import attrs

from boardgames.core.configurable import init_fields, own_values
from boardgames.core.errors import NotationError, OptionError
from boardgames.core.messages import counted, quote
from boardgames.core.protocol import Game, normalize
from boardgames.options.domains import MAX_WORK, Integer
from boardgames.options.fields import option, option_in, option_like
from boardgames.tapatan.board import MAX_POINTS, Board, rows
from boardgames.tapatan.state import TapatanState
from boardgames.tapatan.tables import Tables, tables_for
from boardgames.tapatan.text import MARKS

_TOKENS_HELP = "Tokens for each player."
# On so small a board, minimax would play the same few games.
QUICK_PLAYER = "mcts:iterations=50"


# Without slots, so that the tables can be cached on the game.
@attrs.frozen(kw_only=True, repr=False, slots=False, getstate_setstate=True)
class LineGame(Game[TapatanState]):
    """Place your tokens, then slide them into a line. A subclass sets `board`.

    Attributes:
        board (Board): The points and lines. Set it without an annotation, or as a property.
    """

    tokens: int = option_in(Integer(1, cap=MAX_POINTS // 2), 3, _TOKENS_HELP, headline=True)
    jump: bool = option(False, "A token may jump over a neighbor along a line.", headline=True)
    blocked: str = option(
        "pass", "What happens to a player with no move.", choices=("pass", "lose", "draw")
    )
    misere: bool = option(False, "Making a line loses.")
    repetitions: int | None = option_in(
        Integer(2, can_be_off=True, cap=MAX_WORK), 3, "Draw when a position occurs this often."
    )

    seats = 2
    extras: ClassVar[Mapping[str, str]] = {
        "rules": "boardgames.tapatan.text:rules",
        "laws": "boardgames.tapatan.laws:LAWS",
        "quick_player": "boardgames.tapatan.game:QUICK_PLAYER",
        "coverage": "boardgames.tapatan.coverage:LineCoverage",
        "symmetries": "boardgames.tapatan.symmetry:symmetries",
        "encoding": "boardgames.tapatan.encoding:TapatanEncoding",
        "ending": "boardgames.tapatan.text:ending",
        "picture": "boardgames.tapatan.picture:draw",
        "screen": "boardgames.tapatan.terminal:TapatanScreen",
        "scene": "boardgames.tapatan.page:LineScene",
    }

    if TYPE_CHECKING:

        @property
        def board(self) -> Board: ...

    def __attrs_post_init__(self) -> None:
        if any(isinstance(field.default, Board) for field in init_fields(type(self))):
            raise OptionError(f"{type(self).__name__} must set its board without an annotation")
        board = self._line_tables.board
        if 2 * self.tokens > len(board.points):
            raise OptionError(
                f"{counted(len(board.points), 'point')} cannot hold {self.tokens} tokens each"
            )
        if (starting := max(map(len, board.start))) > self.tokens:
            raise OptionError(f"{starting} tokens start on the board, so tokens cannot be fewer")

    @cached_property
    def _line_tables(self) -> Tables:
        if not isinstance(board := getattr(self, "board", None), Board):
            raise OptionError(f"{type(self).__name__} needs a board: set `board = Board(...)`")
        return tables_for(board, self.tokens, self.jump, self.blocked == "pass")

    def seat_name(self, seat: int) -> str:
        return MARKS[seat]

    def start(self, seed: int | None = None) -> TapatanState:
        tables = self._line_tables
        first, second = tables.board.start
        return TapatanState(self, 0, tables.mask(first), tables.mask(second))

    def read_position(self, text: str) -> TapatanState:
        """The state for the rows from the top, then the player to move: `X.O/.X./... O`."""
        tables, lines = self._line_tables, rows(self._line_tables.board)
        bare = normalize(text) if isinstance(text, str) else ""
        if not re.fullmatch("/".join(f"[xo.]{{{len(row)}}}" for row in lines) + "[xo]", bare):
            example = self.write_position(self.start())
            raise NotationError(f"cannot read {quote(text)} as a position such as {example!r}")
        marks = dict(zip(chain(*lines), bare[:-1].replace("/", ""), strict=True))
        x, o = (tables.mask(tuple(one for one in marks if marks[one] == mark)) for mark in "xo")
        player = "xo".index(bare[-1])
        if (x.bit_count(), o.bit_count()) not in self._token_counts_on_turn_of(player):
            raise NotationError(f"{quote(text)} has the wrong number of tokens for that turn")
        own, other = (o, x) if player else (x, o)
        if tables.line(own, player):
            raise NotationError(f"in {quote(text)} the player to move already has a line")
        return TapatanState(self, player, own, other)

    def _token_counts_on_turn_of(self, player: int) -> set[tuple[int, int]]:
        x, o = map(len, self._line_tables.board.start)
        most = self.tokens
        return {(min(x + turn + player, most), min(o + turn, most)) for turn in range(most + 1)}

    def write_position(self, state: TapatanState) -> str:
        marks = {None: ".", 0: MARKS[0], 1: MARKS[1]}
        lines = rows(self._line_tables.board)
        written = ("".join(marks[state.owner(point)] for point in row) for row in lines)
        return f"{'/'.join(written)} {MARKS[state.player]}"


def _tokens_option(default: int) -> Any:
    return option(default, _TOKENS_HELP, between=(3, 4), headline=True)


@attrs.frozen(kw_only=True, eq=False, repr=False, slots=False, getstate_setstate=True)
class Tapatan(LineGame):
    """Place three tokens, then slide them into a line."""

    tokens: int = _tokens_option(3)
    jump: bool = option_like(LineGame, "jump")
    center_required: bool = option(False, "Only a line through b2 wins.", headline=True)
    diagonal_wins: bool = option(True, "A diagonal line wins too.", headline=True)
    blocked: str = option_like(LineGame, "blocked")
    center_opening: bool = option(True, "The very first token may go on b2.")
    movement: str = option(
        "lines",
        "Where a token may slide.",
        choices=("lines", "orthogonal", "all-diagonals", "anywhere"),
    )
    misere: bool = option_like(LineGame, "misere")
    repetitions: int | None = option_like(LineGame, "repetitions")

    extras: ClassVar[Mapping[str, str]] = {
        **LineGame.extras,
        "rules": "boardgames.tapatan.text:RULES",
        "scene": "boardgames.tapatan.page:TapatanScene",
        "analyst": "boardgames.analysis:Analyst",
    }

    def __attrs_post_init__(self) -> None:
        if isinstance(getattr(type(self), "board", None), Board):
            raise OptionError(f"for a board of its own, {type(self).__name__} must be a LineGame")

    @cached_property
    def _line_tables(self) -> Tables:
        board = _nine_points(self.movement, self.center_required, self.diagonal_wins)
        anywhere, barred = self.movement == "anywhere", () if self.center_opening else ("b2",)
        return tables_for(board, self.tokens, self.jump, self.blocked == "pass", anywhere, barred)

    @cached_property
    def board(self) -> Board:
        """The nine points, with the paths and lines that the options give."""
        return self._line_tables.board

    def _identity(self) -> tuple[Any, ...]:
        # Achi is only a name for Tapatan with four tokens, but any other subclass is a new game.
        return (Tapatan if type(self) is Achi else type(self), own_values(self))

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Tapatan) and self._identity() == other._identity()
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.tokens, self.jump, self.center_required, self.diagonal_wins))


@attrs.frozen(kw_only=True, eq=False, repr=False)
class Achi(Tapatan):
    """Tapatan with four tokens each."""

    tokens: int = _tokens_option(4)

    extras = Tapatan.extras  # The rules page covers both games.


@cache
def _nine_points(movement: str, center_required: bool, diagonal_wins: bool) -> Board:
    straight = ["a1 b1 c1", "a2 b2 c2", "a3 b3 c3", "a1 a2 a3", "b1 b2 b3", "c1 c2 c3"]
    long, short = ["a1 b2 c3", "a3 b2 c1"], ["b1 a2", "b1 c2", "b3 a2", "b3 c2"]
    diagonals = {"orthogonal": [], "all-diagonals": long + short}.get(movement, long)
    lines = straight + long * diagonal_wins
    return Board(
        points={f"{'abc'[x]}{y + 1}": (x, y) for y in range(3) for x in range(3)},
        paths=straight + diagonals,
        lines=[line for line in lines if "b2" in line or not center_required],
    )
