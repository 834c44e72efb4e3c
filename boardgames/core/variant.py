"""Changing a game by wrapping it."""

from random import Random
from typing import Any, Self

import attrs

from boardgames.core.errors import OptionError
from boardgames.core.outcome import Outcome, drawn
from boardgames.core.protocol import Game, State, View, hides_something
from boardgames.core.wording import quote


def _check_base(variant: object, field: object, base: object) -> None:
    if not isinstance(base, Game):
        raise OptionError(f"a variant wraps a game, and {quote(base)} is not one")


@attrs.frozen
class Variant(Game["VariantState"]):
    """Another game with fewer moves or other endings. Subclass it and override the hooks.

    The hooks receive states of the base game. A subclass may add options as attrs fields. Give
    `base` a default, and the command line can build the variant, with the base's flags too.

    Attributes:
        base: The game that is changed.
    """

    base: Game[Any] = attrs.field(validator=_check_base)

    def allows(self, state: Any, move: Any) -> bool:
        """Hook: whether a move that the base game allows is still allowed."""
        return True

    def outcome(self, state: Any) -> Outcome | None:
        """Hook: how the game ends here. `None` leaves it to the base game."""
        return None

    def blocked(self, state: Any) -> Outcome:
        """Hook: the ending when `allows` leaves no move. By default a draw, reason `"blocked"`."""
        return drawn(self.seats, "blocked")

    def evaluate(self, state: Any) -> tuple[float, ...]:
        """Hook: a guess at the final scores, for search.

        The default is the base's guess, unless `outcome` is overridden and so may have changed
        the goal. Then it is equal shares.
        """
        if type(self).outcome is Variant.outcome:
            return tuple(state.evaluate())
        return State.evaluate(state)

    def without_history(self, state: Any) -> Any:
        """Hook: the base state as the solver and search tables key on it.

        If another hook looks at history, such as the move number, return the state as it is.
        """
        return state.without_history()

    def start(self, seed: int | None = None) -> "VariantState":
        """The first state. Every state and view of a variant has the base game's as `.base`."""
        return VariantState(self, self.base.start(seed))

    @property
    def seats(self) -> int:
        return self.base.seats

    @property
    def has_chance(self) -> bool:
        return self.base.has_chance

    @property
    def has_secrets(self) -> bool:
        return self.base.has_secrets

    @property
    def move_limit(self) -> int:
        return self.base.move_limit

    def seat_name(self, seat: int) -> str:
        return self.base.seat_name(seat)

    def read_position(self, text: str) -> "VariantState":
        return VariantState(self, self.base.read_position(text))

    def write_position(self, state: Any) -> str:
        return self.base.write_position(state.base)


@attrs.frozen
class _Wrapper(View[Any]):
    """What a variant's states and views have in common."""

    game: Variant
    base: View[Any]

    @property
    def player(self) -> int:
        return self.base.player

    def parse_move(self, text: str) -> Any:
        return self.base.parse_move(text)

    def why_illegal(self, move: Any) -> str:
        if move in self.base.legal_moves():
            return f"{type(self.game).__name__} does not allow it"
        return self.base.why_illegal(move)

    def __str__(self) -> str:
        return str(self.base)


@attrs.frozen
class VariantState(_Wrapper, State[Any]):
    """A state of the base game, under a variant's rules."""

    base: State[Any]

    def legal_moves(self) -> tuple[Any, ...]:
        game, base = self.game, self.base
        if game.outcome(base) is not None:
            return ()
        return tuple(move for move in base.legal_moves() if game.allows(base, move))

    def apply_unchecked(self, move: Any) -> Self:
        return type(self)(self.game, self.base.apply_unchecked(move))

    def outcome(self) -> Outcome | None:
        game, base = self.game, self.base
        ending = game.outcome(base) or base.outcome()
        if ending is None and not any(game.allows(base, move) for move in base.legal_moves()):
            return game.blocked(base)
        return ending

    def evaluate(self) -> tuple[float, ...]:
        return self.game.evaluate(self.base)

    def without_history(self) -> Self:
        return type(self)(self.game, self.game.without_history(self.base))

    def view(self, seat: int | None) -> View[Any]:
        if not hides_something(self.game):
            return super().view(seat)
        moves = self.legal_moves() if seat == self.player else ()
        return VariantView(self.game, self.base.view(seat), moves)


@attrs.frozen
class VariantView(_Wrapper):
    """A view of the base game, with the moves that the variant leaves."""

    _moves: tuple[Any, ...]

    @property
    def seat(self) -> int | None:
        return self.base.seat

    def legal_moves(self) -> tuple[Any, ...]:
        return self._moves

    def sample(self, rng: Random) -> VariantState:
        return VariantState(self.game, self.base.sample(rng))


def unwrapped(value: Any) -> Any:
    """The game, state or view beneath any number of variants."""
    while isinstance(value, Variant | _Wrapper):
        value = value.base
    return value
