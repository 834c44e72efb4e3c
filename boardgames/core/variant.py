"""Changing a game by wrapping it."""

from abc import abstractmethod
from contextlib import suppress
from inspect import isfunction
from random import Random
from typing import Any, Generic, Self

import attrs

from boardgames.core.configurable import own_values
from boardgames.core.errors import BoardGamesError, IllegalMoveError, NotationError, OptionError
from boardgames.core.messages import quote
from boardgames.core.outcome import Outcome, drawn
from boardgames.core.protocol import Game, State, StateT, View, hides_something

_HOOKS = ("allows", "why_illegal", "outcome", "outcome_when_blocked", "evaluate", "without_history")
_ALIKE = 0.75


@attrs.frozen
class Variant(Game["VariantState[StateT]"], Generic[StateT]):
    """Another game with fewer moves or other endings. Subclass it and override the hooks.

    The hooks receive states of the base game. A subclass may add options as attrs fields. Give
    `base` a default, and the command line can build the variant, with the base's flags too.
    For a type checker, name the base's states: `Variant[TakState]`.

    Attributes:
        base: The game that is changed.
    """

    base: Game[StateT]

    def __attrs_post_init__(self) -> None:
        self._check_bases()

    def __init_subclass__(cls, **keywords: Any) -> None:
        """Refuse a misspelled hook, which would leave the base game unchanged in silence."""
        from difflib import get_close_matches

        super().__init_subclass__(**keywords)
        unused = [hook for hook in _HOOKS if getattr(cls, hook) is getattr(Variant, hook)]
        for name, member in vars(cls).items():
            is_new = isfunction(member) and not name.startswith("_") and not hasattr(Variant, name)
            if is_new and (meant := get_close_matches(name, unused, n=1, cutoff=_ALIKE)):
                raise OptionError(
                    f"{cls.__name__}.{name} is no hook; did you mean {meant[0]!r}? "
                    "If it is a helper, start its name with an underscore"
                )

    def _check_bases(self) -> None:
        base: Any = self.base
        if not isinstance(base, Game):
            raise OptionError(f"a variant wraps a game, and {quote(base)} is not one")
        # Flags and records list a variant's options together with those of its bases.
        own = own_values(self).keys() - {"base"}
        while base is not None:
            for name in own & own_values(base).keys():
                raise OptionError(
                    f"{type(self).__name__} and its base both have an option {name!r}"
                )
            base = base.base if isinstance(base, Variant) else None

    def allows(self, state: StateT, move: Any) -> bool:
        """Hook: whether a move that the base game allows is still allowed."""
        return True

    def why_illegal(self, state: StateT, move: Any) -> str:
        """Hook: why `allows` refuses a move, in words for a player."""
        return f"{type(self).__name__} does not allow it"

    def outcome(self, state: StateT) -> Outcome | None:
        """Hook: how the game ends here. `None` leaves it to the base game."""
        return None

    def outcome_when_blocked(self, state: StateT) -> Outcome:
        """Hook: the ending when `allows` leaves no move. By default a draw, reason `"blocked"`."""
        return drawn(self.seats, "blocked")

    def evaluate(self, state: StateT) -> tuple[float, ...]:
        """Hook: a heuristic estimate of the final scores, for search.

        The default is the base's estimate, unless `outcome` is overridden and so may have changed
        the goal. Then it is equal shares.
        """
        if type(self).outcome is Variant.outcome:
            return tuple(state.evaluate())
        return State.evaluate(state)

    def without_history(self, state: StateT) -> StateT:
        """Hook: the base state as the solver and search tables key on it.

        If another hook looks at history, such as the move number, return the state as it is.
        """
        return state.without_history()

    def start(self, seed: int | None = None) -> "VariantState[StateT]":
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

    def read_position(self, text: str) -> "VariantState[StateT]":
        return VariantState(self, self.base.read_position(text))

    def write_position(self, state: Any) -> str:
        return self.base.write_position(state.base)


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
        """Why the variant forbids a move that the base game allows."""

    def __str__(self) -> str:
        return str(self.base)


@attrs.frozen
class VariantState(_Wrapper, State[Any], Generic[StateT]):
    """A state of the base game, under a variant's rules. Its views have a `base` too.

    Attributes:
        game (Variant): The variant.
        base: The base game's state.
    """

    base: StateT

    def _own_ending(self) -> Outcome | None:
        ending = self.game.outcome(self.base)
        if ending is None or isinstance(ending, Outcome):
            return ending
        name = type(self.game).__name__
        raise BoardGamesError(f"{name}.outcome gave {quote(ending)}, not an Outcome or None")

    def _objection(self, move: Any) -> str:
        return str(self.game.why_illegal(self.base, move))

    def legal_moves(self) -> tuple[Any, ...]:
        game, base = self.game, self.base
        if self._own_ending() is not None:
            return ()
        return tuple(move for move in base.legal_moves() if game.allows(base, move))

    def check_move(self, move: Any) -> Any:
        # The hook may be slow, so it is asked about all moves only to explain a refusal.
        with suppress(IllegalMoveError, NotationError):
            legal = self.base.check_move(move)
            if self._own_ending() is None and self.game.allows(self.base, legal):
                return legal
        return super().check_move(move)

    def apply_unchecked(self, move: Any) -> Self:
        return type(self)(self.game, self.base.apply_unchecked(move))

    def outcome(self) -> Outcome | None:
        game: Variant[StateT] = self.game
        base = self.base
        ending = self._own_ending() or base.outcome()
        if ending is None and not any(game.allows(base, move) for move in base.legal_moves()):
            return game.outcome_when_blocked(base)
        return ending

    def evaluate(self) -> tuple[float, ...]:
        return tuple(self.game.evaluate(self.base))

    def without_history(self) -> Self:
        return type(self)(self.game, self.game.without_history(self.base))

    def view(self, seat: int | None) -> Any:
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

    def _objection(self, move: Any) -> str:
        return self.sample(Random(0))._objection(move)

    def sample(self, rng: Random) -> VariantState[Any]:
        return VariantState(self.game, self.base.sample(rng))


def unwrapped(value: Any) -> Any:
    """The game, state or view beneath any number of variants."""
    while isinstance(value, Variant | _Wrapper):
        value = value.base
    return value
