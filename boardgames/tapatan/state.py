"""A position of a line game."""

from typing import TYPE_CHECKING, Any, Self

import attrs

from boardgames.core.errors import EditError, NotationError
from boardgames.core.messages import quote
from boardgames.core.outcome import Outcome, drawn, lost_by
from boardgames.core.persistent import NO_KEYS, KeyHistory, count_key, with_key
from boardgames.core.protocol import State, check_count, check_seat
from boardgames.tapatan.board import span_of
from boardgames.tapatan.moves import PASS, TapatanMove
from boardgames.tapatan.text import describe_state, explain

if TYPE_CHECKING:
    from boardgames.tapatan.game import LineGame

_REPEATED, _RESUMED = 1, 2


@attrs.frozen(repr=False)
class TapatanState(State[TapatanMove]):
    """A position of Tapatan, Achi or any other line game.

    Attributes:
        game: The rules.
        player: The seat to move.
    """

    game: "LineGame" = attrs.field(hash=False)  # A search hashes many states of one game.
    player: int
    _own: int  # The tokens of the seat to move.
    _other: int
    _earlier: KeyHistory = NO_KEYS  # The positions that were left by a slide, jump or pass.
    _status: int = 0

    def legal_moves(self) -> tuple[TapatanMove, ...]:
        if not self._status:
            return self.game._line_tables.moves(self._own, self._other, self.player)
        if self._status == _REPEATED:
            return ()
        return self.game._line_tables.moves_ignoring_lines(self._own, self._other) or (PASS,)

    def apply_unchecked(self, move: TapatanMove) -> Self:
        game, player, own, other = self.game, self.player, self._own, self._other
        tables = game._line_tables
        if move.origin:
            own -= tables.bit[move.origin]
        if move.target:
            own += tables.bit[move.target]
        earlier, status = NO_KEYS, 0
        if (move.origin or not move.target) and (most := game.repetitions):
            shift = tables.key_shift
            earlier = with_key(self._earlier, self._own << shift | other << 1 | player)
            seen = count_key(earlier, other << shift | own << 1 | (1 - player))
            status = _REPEATED if seen + 1 >= most else 0
        state = object.__new__(type(self))
        _set_game(state, game)
        _set_player(state, 1 - player)
        _set_own(state, other)
        _set_other(state, own)
        _set_earlier(state, earlier)
        _set_status(state, status)
        return state

    def is_terminal(self) -> bool:
        return not self.legal_moves()

    def outcome(self) -> Outcome | None:
        if self.legal_moves():
            return None
        if line := self.line():
            maker = self.owner(line[0]) or 0
            return lost_by(maker if self.game.misere else 1 - maker, 2, "line")
        if self._status == _REPEATED:
            return drawn(2, "repetition")
        if self.game.blocked == "lose":
            return lost_by(self.player, 2, "blocked")
        return drawn(2, "blocked")

    def without_history(self) -> Self:
        if not self._earlier[0]:
            return self
        return type(self)(self.game, self.player, self._own, self._other)

    def evaluate(self) -> tuple[float, ...]:
        lead = self.game._line_tables.share(self._own, self._other, self.player)
        share = 0.5 + (-lead if self.game.misere else lead)
        return (1 - share, share) if self.player else (share, 1 - share)

    def parse_move(self, text: str) -> TapatanMove:
        return self.game._line_tables.read_move(text)

    def why_illegal(self, move: Any) -> str:
        return explain(self, move)

    def owner(self, point: str) -> int | None:
        """The seat whose token is on a point, or `None` if it is empty."""
        bit = self._bit(point, NotationError)
        if self._own & bit:
            return self.player
        return 1 - self.player if self._other & bit else None

    def _bit(self, point: object, error: type[Exception]) -> int:
        tables = self.game._line_tables
        if not isinstance(point, str) or point not in tables.bit:
            raise error(f"{quote(point)} is not a point; they are {span_of(tables.board)}")
        return tables.bit[point]

    def tokens(self, seat: int) -> tuple[str, ...]:
        """The points that hold a seat's tokens."""
        check_seat(self.game, seat)
        held = self._by_seat()[seat]
        return tuple([point for point, bit in self.game._line_tables.bit.items() if held & bit])

    def reserve(self, seat: int) -> int:
        """How many tokens a seat has yet to place."""
        check_seat(self.game, seat)
        return max(self.game.tokens - self._by_seat()[seat].bit_count(), 0)

    def line(self) -> tuple[str, ...]:
        """The points of the line that ended the game, or `()`. The last mover's comes first."""
        line = self.game._line_tables.line
        return line(self._other, 1 - self.player) or line(self._own, self.player)

    def with_token(self, point: str, seat: int | None) -> Self:
        """This position with a seat's token on a point, or with `None` there. The turn stays.

        The token comes from the seat's reserve, if it has one. One that is removed goes back to
        its owner's; `with_reserve` takes it out of the game.

        Raises:
            EditError: There is no such point or seat.
        """
        bit = self._bit(point, EditError)
        tokens = [held & ~bit for held in self._by_seat()]
        if seat is not None:
            check_seat(self.game, seat, EditError)
            tokens[seat] |= bit
        return self._with_tokens(tokens)

    def with_reserve(self, seat: int, tokens: int) -> Self:
        """This position with so many tokens left for a seat to place.

        Raises:
            EditError: With those on the board, they would be more than the game's `tokens`.
        """
        check_seat(self.game, seat, EditError)
        held, everywhere = self._by_seat(), self.game._line_tables.everywhere
        held[seat] &= everywhere
        most = max(self.game.tokens - held[seat].bit_count(), 0)
        check_count("the reserve", tokens, most)
        held[seat] |= ((1 << most - tokens) - 1) * (everywhere + 1)
        return self._with_tokens(held)

    def with_turn(self, seat: int) -> Self:
        """This position with a seat to move.

        Raises:
            EditError: There is no such seat.
        """
        check_seat(self.game, seat, EditError)
        if seat == self.player:
            return self
        status = self._status & _REPEATED
        return type(self)(self.game, int(seat), self._other, self._own, self._earlier, status)

    def resumed(self) -> Self:
        """This position, played on although the game has ended. A blocked player may pass.

        The next move or edit looks for an ending again.
        """
        if not self.is_terminal():
            return self
        return type(self)(self.game, self.player, self._own, self._other, NO_KEYS, _RESUMED)

    def _by_seat(self) -> list[int]:
        return [self._other, self._own] if self.player else [self._own, self._other]

    def _with_tokens(self, held: list[int]) -> Self:
        """As after a placement, repetitions are counted anew."""
        if held == self._by_seat():
            return self
        return type(self)(self.game, self.player, held[self.player], held[1 - self.player])

    def to_dict(self) -> dict[str, Any]:
        """Adds `position`, `reserves`, and `owners` by point."""
        return super().to_dict() | {
            "position": self.game.write_position(self),
            "reserves": [self.reserve(seat) for seat in range(2)],
            "owners": {point: self.owner(point) for point in self.game._line_tables.bit},
        }

    def __str__(self) -> str:
        return describe_state(self)

    def __repr__(self) -> str:
        return f"{self.game!r}.read_position({self.game.write_position(self)!r})"


# Filling the slots directly is faster than a frozen class's constructor.
_set_game, _set_player, _set_own, _set_other, _set_earlier, _set_status = (
    vars(TapatanState)[field.name].__set__ for field in attrs.fields(TapatanState)
)
