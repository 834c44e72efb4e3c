"""The protocol: a game, its states, and what a seat may see of them."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, cast

import attrs

from boardgames.core.configurable import Configurable, init_fields
from boardgames.core.errors import (
    BoardGamesError,
    EditError,
    IllegalMoveError,
    OptionError,
    UnlistedMoveError,
)
from boardgames.core.messages import quote
from boardgames.core.outcome import Outcome

MoveT = TypeVar("MoveT", bound=Hashable)
StateT_co = TypeVar("StateT_co", bound="State[Any]", covariant=True)
if TYPE_CHECKING:
    import typing_extensions

    # With a default, a type checker lets the parameter be left out.
    StateT = typing_extensions.TypeVar("StateT", bound="State[Any]", default=Any)
else:
    StateT = TypeVar("StateT", bound="State[Any]")

GAME_OVER = "the game is over"
NO_MOVE = "there is no move to choose: the game is over, or it is another's turn"
_MOVES_LISTED = 12


class Game(Configurable, ABC, Generic[StateT_co]):
    """The rules of a game, as a frozen attrs value whose fields are its options.

    A subclass supplies `seats` (as a class attribute, a field or a property) and `start`.

    Attributes:
        seats (int): How many play. Seats are numbered from 0.
        extras: What the game offers beyond the protocol, by name, each as `"module:attribute"`
            so that it is imported only when needed.
    """

    __slots__ = ()

    extras: ClassVar[Mapping[str, str]] = {}

    if TYPE_CHECKING:
        # Absent at run time, where a property would get in the way of a subclass's field.
        @property
        def seats(self) -> int: ...

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        """Refuse a field that would turn a part of the protocol into an option."""
        ours = (base for base in cls.__mro__[1:] if base.__module__.startswith("boardgames.core."))
        taken = {name for base in ours for name in vars(base)} - {"seats", "move_limit", "base"}
        for name in taken & {field.alias for field in init_fields(cls)}:
            raise OptionError(
                f"{cls.__name__} cannot have an option {name!r}, since the protocol uses that "
                "name. Rename the option, or set the attribute without an annotation"
            )

    @abstractmethod
    def start(self, seed: int | None = None) -> StateT_co:
        """The first state. The seed fixes all chance; without one, a fresh one is drawn."""

    @property
    def has_chance(self) -> bool:
        """Whether the seed matters. If so, the state must supply `view`, to hide it."""
        return False

    @property
    def has_secrets(self) -> bool:
        """Whether seats know different things. If so, the state must supply `view`."""
        return False

    @property
    def move_limit(self) -> int:
        """After how many moves `play` stops a game, unless it is told another limit."""
        return 2_000

    def seat_name(self, seat: int) -> str:
        """What people call a seat."""
        return f"Seat {seat}"

    def read_position(self, text: str) -> StateT_co:
        """The state that `write_position` wrote as this text. A game need not offer it."""
        raise BoardGamesError(f"{type(self).__name__} has no notation for positions")

    def write_position(self, state: Any) -> str:
        """A starting position as one line of text. A game need not offer it."""
        raise BoardGamesError(f"{type(self).__name__} has no notation for positions")


class View(ABC, Generic[MoveT]):
    """What one seat, or a spectator, may know. This is all that a player is given.

    A view is built up from what is visible. It holds no secret and no seed.

    Attributes:
        game (Game): The rules.
        seat (int | None): Whose view this is; `None` for a spectator.
        player (int): The seat to move.
    """

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def game(self) -> Game[Any]: ...

        @property
        def seat(self) -> int | None: ...

        @property
        def player(self) -> int: ...

        # The top-level package supplies this, since rendering is a higher layer.
        def _repr_svg_(self) -> str | None: ...

    @abstractmethod
    def legal_moves(self) -> tuple[MoveT, ...]:
        """The moves that this seat may make now; none when it is not its turn."""

    @abstractmethod
    def sample(self, rng: Random) -> "State[MoveT]":
        """A full state that fits this view, with whatever is hidden drawn from `rng`."""

    def parse_move(self, text: str) -> MoveT:
        """The move that this notation names, ignoring case and spaces. It need not be legal.

        The default compares the text with `str(move)` of each legal move.
        """
        moves = self.legal_moves()
        for key in (str, normalize):
            matches = [move for move in moves if key(str(move)) == key(text)]
            if len(matches) == 1:
                return matches[0]
        raise UnlistedMoveError(text, self, self._refusal(text))

    def why_illegal(self, move: Any) -> str:
        """Why a move that is not among the legal ones is refused, in words for a player."""
        return f"the legal moves are {list_moves(self.legal_moves())}"

    def check_move(self, move: MoveT | str) -> MoveT:
        """The legal move that this move or notation stands for.

        Raises:
            NotationError: The text cannot be read.
            IllegalMoveError: The move is not allowed here.
        """
        moves = self.legal_moves()
        # Most moves come straight from `legal_moves`, and identity is far cheaper than equality.
        for legal in moves:
            if legal is move:
                return legal
        wanted = self.parse_move(move) if isinstance(move, str) else move
        for legal in moves:
            if legal is wanted or legal == wanted:
                return legal
        raise IllegalMoveError(move, self, self._refusal(wanted))

    def to_dict(self) -> dict[str, Any]:
        """What this seat may know, as values that JSON can hold. A state gives the mover's view.

        The keys are `seat`, `player`, `legal_moves` in notation, and `text`. A game may add more.
        """
        moves = list(map(str, self.legal_moves()))
        return {"seat": self.seat, "player": self.player, "legal_moves": moves, "text": str(self)}

    def _refusal(self, move: object) -> str:
        if self.legal_moves():
            return self.why_illegal(move)
        return GAME_OVER if self.seat == self.player else "it is not this seat's turn"


class State(View[MoveT]):
    """A moment in a game, as a frozen attrs value. Moves are values too, with `str` as notation.

    A subclass supplies `game` and `player` (as fields or properties), `legal_moves`,
    `apply_unchecked` and `outcome`. Turns need not alternate.
    """

    __slots__ = ()

    @abstractmethod
    def legal_moves(self) -> tuple[MoveT, ...]:
        """The distinct legal moves, in the same order in every process. Empty only at the end."""

    @abstractmethod
    def apply_unchecked(self, move: MoveT) -> Self:
        """The state after a move that is known to be legal. This state stays as it is."""

    @abstractmethod
    def outcome(self) -> Outcome | None:
        """How the game ended, or `None` while it goes on."""

    def apply(self, move: MoveT | str) -> Self:
        """The state after a move, given as a value or in notation. This state stays as it is.

        Raises:
            NotationError: The text cannot be read.
            IllegalMoveError: The move is not allowed here.
        """
        return self.apply_unchecked(self.check_move(move))

    def is_terminal(self) -> bool:
        """Whether the game is over."""
        return self.outcome() is not None

    def scores(self) -> tuple[float, ...]:
        """Each seat's share of the win. Raises `BoardGamesError` before the end."""
        outcome = self.outcome()
        if outcome is None:
            raise BoardGamesError("the game is not over, so it has no scores yet")
        return outcome.scores

    def evaluate(self) -> tuple[float, ...]:
        """A heuristic estimate of the final scores of an unfinished game, for search.

        Like scores, the estimates are not negative and sum to 1. The default is equal shares.
        """
        seats = self.game.seats
        return (1 / seats,) * seats

    def without_history(self) -> Self:
        """This position without repetition counts or move number: the key of search tables."""
        return self

    def view(self, seat: int | None) -> View[MoveT]:
        """What a seat may know; `None` asks for a spectator's view.

        Without chance or secrets, the mover's view is the state itself.
        """
        if seat is not None:
            check_seat(self.game, seat)
        if hides_something(self.game):
            raise BoardGamesError(
                f"{type(self.game).__name__} has chance or secrets, "
                f"so {type(self).__name__} must define view()"
            )
        return self if seat == self.player else OpenView(self, seat)

    @property
    def seat(self) -> int:
        """A state serves as the mover's view, so this is `player`."""
        return self.player

    def sample(self, rng: Random) -> Self:
        """A state that the mover cannot tell from this one."""
        if hides_something(self.game):
            return cast(Self, self.view(self.player).sample(rng))
        return self

    def to_dict(self) -> dict[str, Any]:
        return self.view(self.player).to_dict() if hides_something(self.game) else super().to_dict()


@attrs.frozen
class OpenView(View[MoveT]):
    """A game with nothing to hide, seen by someone who is not to move."""

    _state: State[MoveT]
    seat: int | None

    def legal_moves(self) -> tuple[MoveT, ...]:
        return ()

    def sample(self, rng: Random) -> State[MoveT]:
        return self._state

    def to_dict(self) -> dict[str, Any]:
        own: dict[str, Any] = {"seat": self.seat, "legal_moves": []}
        return {key: own.get(key, value) for key, value in self._state.to_dict().items()}

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._state, name)

    def __str__(self) -> str:
        return str(self._state)


def hides_something(game: Game[Any]) -> bool:
    """Whether a state holds something that a player must not see."""
    return game.has_chance or game.has_secrets


def without_secrets(view: View[MoveT]) -> View[MoveT]:
    """A state as its mover sees it. A view stays as it is."""
    return view.view(view.player) if isinstance(view, State) else view


def seat_names(game: Game[Any]) -> list[str]:
    return [game.seat_name(seat) for seat in range(game.seats)]


def check_seat(game: Game[Any], seat: int, error: type[Exception] = OptionError) -> None:
    """Refuse a seat that the game does not have."""
    if not (isinstance(seat, int) and 0 <= seat < game.seats):
        raise error(f"seat must be from 0 to {game.seats - 1}, not {quote(seat)}")


def check_count(what: str, count: object, most: int) -> None:
    """Refuse an edit's number."""
    if not (isinstance(count, int) and not isinstance(count, bool) and 0 <= count <= most):
        raise EditError(f"{what} must be a whole number from 0 to {most:,}, not {quote(count)}")


def normalize(text: str) -> str:
    """Notation as typed, without its case and spaces."""
    return "".join(text.split()).lower()


def list_moves(moves: Sequence[object]) -> str:
    """The first few moves, for a message."""
    listed = ", ".join(map(str, moves[:_MOVES_LISTED]))
    rest = len(moves) - _MOVES_LISTED
    return f"{listed} and {rest} more" if rest > 0 else listed
