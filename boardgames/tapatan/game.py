"""The rules of Tapatan and Achi."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, Self

import attrs

from boardgames.core.configurable import own_values
from boardgames.core.errors import NotationError
from boardgames.core.messages import quote
from boardgames.core.outcome import Outcome, drawn, lost_by
from boardgames.core.persistent import NO_KEYS, KeyHistory, count_key, with_key
from boardgames.core.protocol import Game, State, check_seat, normalize
from boardgames.options.domains import MAX_WORK, Integer
from boardgames.options.fields import option, option_in
from boardgames.tapatan.grid import BIT, POINTS, ROWS, line_among, potential
from boardgames.tapatan.moves import PASS, TapatanMove, placements, read_move, slides_and_jumps
from boardgames.tapatan.text import MARKS, describe_state, explain

RULES = Path(__file__).with_name("rules.md")


def _tokens_option(default: int) -> Any:
    return option(default, "Tokens for each player.", between=(3, 4), headline=True)


@attrs.frozen(kw_only=True, eq=False, repr=False)
class Tapatan(Game["TapatanState"]):
    """Place three tokens, then slide them into a line."""

    tokens: int = _tokens_option(3)
    jump: bool = option(False, "A token may jump over a neighbor along a line.", headline=True)
    center_required: bool = option(False, "Only a line through b2 wins.", headline=True)
    diagonal_wins: bool = option(True, "A diagonal line wins too.", headline=True)
    blocked: str = option(
        "pass", "What happens to a player with no move.", choices=("pass", "lose", "draw")
    )
    center_opening: bool = option(True, "The very first token may go on b2.")
    movement: str = option(
        "lines",
        "Where a token may slide.",
        choices=("lines", "orthogonal", "all-diagonals", "anywhere"),
    )
    misere: bool = option(False, "Making a line loses.")
    repetitions: int | None = option_in(
        Integer(2, can_be_off=True, cap=MAX_WORK), 3, "Draw when a position occurs this often."
    )

    seats = 2
    extras: ClassVar[Mapping[str, str]] = {
        "rules": "boardgames.tapatan.game:RULES",
        "laws": "boardgames.tapatan.laws:LAWS",
        "encoding": "boardgames.tapatan.encoding:TapatanEncoding",
        "ending": "boardgames.tapatan.text:ending",
        "picture": "boardgames.tapatan.picture:draw",
        "screen": "boardgames.tapatan.terminal:TapatanScreen",
        "scene": "boardgames.tapatan.page:TapatanScene",
    }

    def _identity(self) -> tuple[Any, ...]:
        # Achi is only a name for Tapatan with four tokens, but any other subclass is a new game.
        return (Tapatan if type(self) is Achi else type(self), own_values(self))

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Tapatan) and self._identity() == other._identity()
        )

    def __hash__(self) -> int:
        return hash((self.tokens, self.jump, self.center_required, self.diagonal_wins))

    def seat_name(self, seat: int) -> str:
        return MARKS[seat]

    def start(self, seed: int | None = None) -> "TapatanState":
        return TapatanState(self, player=0, own=0, other=0)

    def read_position(self, text: str) -> "TapatanState":
        """The state for the rows from the top, then the player to move: `X.O/.X./... O`."""
        bare = normalize(text) if isinstance(text, str) else ""
        match = re.fullmatch(r"([xo.]{3})/([xo.]{3})/([xo.]{3})([xo])", bare)
        if not match:
            raise NotationError(f"cannot read {quote(text)} as a position such as 'X.O/.X./... O'")
        marks = dict(zip(POINTS, match[3] + match[2] + match[1], strict=True))
        x, o = (sum(BIT[point] for point in POINTS if marks[point] == mark) for mark in "xo")
        player = "xo".index(match[4])
        placed = x.bit_count(), o.bit_count()
        if placed != (self.tokens,) * 2 and (
            placed[0] - placed[1] != player or placed[0] > self.tokens
        ):
            raise NotationError(f"{quote(text)} has the wrong number of tokens for that turn")
        own, other = (o, x) if player else (x, o)
        if line_among(own, self.center_required, self.diagonal_wins):
            raise NotationError(f"in {quote(text)} the player to move already has a line")
        return TapatanState(self, player, own, other)

    def write_position(self, state: "TapatanState") -> str:
        marks = {None: ".", 0: MARKS[0], 1: MARKS[1]}
        rows = ("".join(marks[state.owner(point)] for point in row) for row in reversed(ROWS))
        return f"{'/'.join(rows)} {MARKS[state.player]}"


@attrs.frozen(kw_only=True, eq=False, repr=False)
class Achi(Tapatan):
    """Tapatan with four tokens each."""

    tokens: int = _tokens_option(4)


@attrs.frozen(repr=False)
class TapatanState(State[TapatanMove]):
    """A position of Tapatan or Achi.

    Attributes:
        game: The rules.
        player: The seat to move.
    """

    game: Tapatan
    player: int
    _own: int  # The tokens of the seat to move.
    _other: int
    _earlier: KeyHistory = NO_KEYS  # The positions that were left by a slide, jump or pass.
    _is_repeated: bool = False

    def legal_moves(self) -> tuple[TapatanMove, ...]:
        game = self.game
        if line_among(self._other, game.center_required, game.diagonal_wins):
            return ()
        if self._own.bit_count() < game.tokens:
            return placements(self._own | self._other, game.center_opening)
        if self._is_repeated:
            return ()
        moves = slides_and_jumps(self._own, self._other, game.movement, game.jump)
        return (PASS,) if not moves and game.blocked == "pass" else moves

    def apply_unchecked(self, move: TapatanMove) -> Self:
        game, player, own, other = self.game, self.player, self._own, self._other
        if move.origin:
            own -= BIT[move.origin]
        if move.target:
            own += BIT[move.target]
        if not game.repetitions or (move.target and not move.origin):
            return type(self)(game, 1 - player, other, own)
        earlier = with_key(self._earlier, self._own << 10 | other << 1 | player)
        seen = count_key(earlier, other << 10 | own << 1 | (1 - player))
        return type(self)(game, 1 - player, other, own, earlier, seen + 1 >= game.repetitions)

    def is_terminal(self) -> bool:
        return not self.legal_moves()

    def outcome(self) -> Outcome | None:
        if self.legal_moves():
            return None
        if self.line():
            return lost_by(1 - self.player if self.game.misere else self.player, 2, "line")
        if self._is_repeated:
            return drawn(2, "repetition")
        if self.game.blocked == "lose":
            return lost_by(self.player, 2, "blocked")
        return drawn(2, "blocked")

    def without_history(self) -> Self:
        if not self._earlier[0]:
            return self
        return type(self)(self.game, self.player, self._own, self._other)

    def evaluate(self) -> tuple[float, ...]:
        rules = self.game.center_required, self.game.diagonal_wins
        lead = potential(self._own, self._other, *rules) - potential(self._other, self._own, *rules)
        share = 0.5 + (-lead if self.game.misere else lead) / 50
        return (1 - share, share) if self.player else (share, 1 - share)

    def parse_move(self, text: str) -> TapatanMove:
        return read_move(text)

    def why_illegal(self, move: Any) -> str:
        return explain(self, move)

    def owner(self, point: str) -> int | None:
        """The seat whose token is on a point, or `None` if it is empty."""
        if point not in BIT:
            raise NotationError(f"{quote(point)} is not a point; they are a1 to c3")
        if self._own & BIT[point]:
            return self.player
        return 1 - self.player if self._other & BIT[point] else None

    def reserve(self, seat: int) -> int:
        """How many tokens a seat has yet to place."""
        check_seat(self.game, seat)
        return self.game.tokens - (self._own if seat == self.player else self._other).bit_count()

    def line(self) -> tuple[str, ...]:
        """The points of the line that ended the game, or `()`."""
        return line_among(self._other, self.game.center_required, self.game.diagonal_wins)

    def to_dict(self) -> dict[str, Any]:
        """Adds `position`, `reserves`, and `owners` by point."""
        return super().to_dict() | {
            "position": self.game.write_position(self),
            "reserves": [self.reserve(seat) for seat in range(2)],
            "owners": {point: self.owner(point) for point in POINTS},
        }

    def __str__(self) -> str:
        return describe_state(self)

    def __repr__(self) -> str:
        return f"{self.game!r}.read_position({self.game.write_position(self)!r})"
