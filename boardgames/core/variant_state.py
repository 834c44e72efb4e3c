"""The states and views of a variant, which wrap those of its base."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from random import Random
from types import FunctionType, MethodType
from typing import TYPE_CHECKING, Any, Generic, Self

import attrs

from boardgames.core.added_move import explain_failure
from boardgames.core.errors import BoardGamesError, IllegalMoveError, NotationError
from boardgames.core.messages import quote
from boardgames.core.outcome import Outcome
from boardgames.core.protocol import State, StateT, View, hides_something

_SAMPLE_TRIES = 200


def forward(owner: Any, inner: str, name: str, wrap: Callable[[Any], Any] | None = None) -> Any:
    """A public attribute of what `owner` wraps. A state that a method returns is wrapped too."""
    if name.startswith("_") or hasattr(type(owner), name):
        return object.__getattribute__(owner, name)  # Raises the error that led here.
    value = getattr(getattr(owner, inner), name)
    if wrap is None or not isinstance(value, MethodType | FunctionType):
        return value

    def call(*arguments: Any, **keywords: Any) -> Any:
        result = value(*arguments, **keywords)
        return wrap(result) if isinstance(result, State) else result

    return call


@attrs.frozen
class _Wrapper(View[Any]):
    """What a variant's states and views have in common."""

    game: Any
    base: View[Any]

    @property
    def player(self) -> int:
        return self.base.player

    def parse_move(self, text: str) -> Any:
        return self.base.parse_move(text)

    def why_illegal(self, move: Any) -> str:
        if move in self.base.legal_moves():
            return self._objection(move)
        return self.base.why_illegal(move)

    def to_dict(self) -> dict[str, Any]:
        return self.base.to_dict() | {"legal_moves": list(map(str, self.legal_moves()))}

    @abstractmethod
    def _objection(self, move: Any) -> str:
        """Why the variant forbids a move."""

    def __str__(self) -> str:
        return str(self.base)


@attrs.frozen
class VariantState(_Wrapper, State[Any], Generic[StateT]):
    """A state of the base game, under a variant's rules.

    It passes on the attributes that it lacks to the base's state, edits included, and so do its
    views. Under a `Rule` both have its `memory`, and a view only the part that its seat may know.

    Attributes:
        game (Variant): The variant.
        base: The base game's state.
    """

    base: StateT
    # A result is public even if it rests on secrets, so a sample of a finished game is given it.
    _known_outcome: Outcome | None = attrs.field(default=None, kw_only=True, repr=False)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            return forward(self, "base", name, self._with_base)

    def _with_base(self, base: StateT) -> Self:
        return type(self)(self.game, base)

    def _for_hooks(self) -> Any:
        return self.base

    def _sides(self) -> tuple[int, ...] | None:
        """The side that each seat plays, if this variant or one beneath reassigns them."""
        return self.base._sides() if isinstance(self.base, VariantState) else None

    def _told_of(self, move: Any, before: Self) -> Self:
        """This state, with a move from `before` remembered by the rules that did not make it."""
        if not isinstance(self.base, VariantState):
            return self
        return self._with_base(self.base._told_of(move, before.base))

    def _own_ending(self) -> Outcome | None:
        ending = self._known_outcome or self.game.outcome(self._for_hooks())
        if ending is None or isinstance(ending, Outcome):
            return ending
        name = type(self.game).__name__
        raise BoardGamesError(f"{name}.outcome gave {quote(ending)}, not an Outcome or None")

    def _objection(self, move: Any) -> str:
        return str(self.game.why_illegal(self._for_hooks(), move))

    def _allowed(self, moves: Iterable[Any]) -> Iterator[Any]:
        allows, state = self.game.allows, self._for_hooks()
        try:
            for move in moves:
                if allows(state, move):
                    yield move
        except Exception as error:
            explain_failure(error, self.game, "allows", move)
            raise

    def legal_moves(self) -> tuple[Any, ...]:
        return () if self._own_ending() else tuple(self._allowed(self.base.legal_moves()))

    def check_move(self, move: Any) -> Any:
        # The hook may be slow, so it is asked about all moves only to explain a refusal.
        with suppress(IllegalMoveError, NotationError):
            legal = self.base.check_move(move)
            if self._own_ending() is None and [*self._allowed([legal])]:
                return legal
        return super().check_move(move)

    def apply_unchecked(self, move: Any) -> Self:
        return self._with_base(self.base.apply_unchecked(move))

    def outcome(self) -> Outcome | None:
        ending = self._own_ending() or self.base.outcome()
        if ending is None and not self._has_a_move():
            ending = self.game.outcome_when_blocked(self._for_hooks())
        return ending

    def _has_a_move(self) -> bool:
        return any(True for _ in self._allowed(self.base.legal_moves()))

    def evaluate(self) -> tuple[float, ...]:
        return tuple(self.game.evaluate(self._for_hooks()))

    def without_history(self) -> Self:
        bare = self._with_base(self.game.without_history(self._for_hooks()))
        known = self._known_outcome
        return attrs.evolve(bare, known_outcome=known) if known else bare

    def view(self, seat: int | None) -> Any:
        if not hides_something(self.game):
            return super().view(seat)
        moves = self.legal_moves() if seat == self.player else ()
        return self._view(self.base.view(seat), moves, None if moves else self.outcome())

    def _view(self, base: View[Any], moves: tuple[Any, ...], outcome: Outcome | None) -> View[Any]:
        return VariantView(self.game, base, moves, outcome)


@attrs.frozen
class VariantView(_Wrapper):
    """A view of the base game, with the variant's moves and result."""

    _moves: tuple[Any, ...]
    _outcome: Outcome | None

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if hasattr(State, name):  # The base's `apply` would pass over the variant.
                return object.__getattribute__(self, name)
            return forward(self, "base", name)

    @property
    def seat(self) -> int | None:
        return self.base.seat

    def legal_moves(self) -> tuple[Any, ...]:
        return self._moves

    def outcome(self) -> Outcome | None:
        return self._outcome

    def is_terminal(self) -> bool:
        return self._outcome is not None

    def _objection(self, move: Any) -> str:
        return self.sample(Random(0))._objection(move)

    def sample(self, rng: Random) -> VariantState[Any]:
        """Rejection sampling, since a guess could have ended the game."""
        for _ in range(_SAMPLE_TRIES):
            state = self._guess(rng)
            if self._outcome is not None and state.outcome() != self._outcome:
                state = attrs.evolve(state, known_outcome=self._outcome)
            if self._fits(state):
                break
        return state

    def _guess(self, rng: Random) -> VariantState[Any]:
        return VariantState(self.game, self.base.sample(rng))

    def _fits(self, state: VariantState[Any]) -> bool:
        return self._outcome is not None or not state.is_terminal()
