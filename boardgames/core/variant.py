"""Changing a game by wrapping it."""

import warnings
from inspect import isfunction
from typing import TYPE_CHECKING, Any, ClassVar, Generic

import attrs

from boardgames.core.configurable import own_values
from boardgames.core.errors import OptionError
from boardgames.core.messages import quote
from boardgames.core.outcome import Outcome, drawn
from boardgames.core.protocol import Game, State, StateT
from boardgames.core.seating import seated, unseated
from boardgames.core.variant_state import VariantState, forward

_ALIKE = 0.75


@attrs.frozen
class Variant(Game[VariantState[StateT]], Generic[StateT]):
    """Another game with fewer moves or other endings. Subclass it and override the hooks.

    The hooks receive states of the base game. A subclass may add options as attrs fields. Give
    `base` a default, and the command line can build the variant, with the base's flags too.
    For a type checker, name the base's states: `Variant[TakState]`. An attribute that the variant
    lacks is the base's. `Rule` has further hooks.

    Attributes:
        base: The game that is changed.
    """

    base: Game[StateT]

    _HOOK_NAMES: ClassVar[tuple[str, ...]] = (
        *("allows", "why_illegal", "outcome", "outcome_when_blocked"),
        *("evaluate", "without_history"),
    )

    def __attrs_post_init__(self) -> None:
        self._check_bases()

    def __init_subclass__(cls, **keywords: Any) -> None:
        """Warn of a misspelled hook, which would leave the base game unchanged in silence."""
        from difflib import get_close_matches

        super().__init_subclass__(**keywords)
        if "__attrs_attrs__" in vars(cls) or cls.__module__.startswith("boardgames.core."):
            return  # attrs makes each class a second time.
        ours = next(one for one in cls.__mro__ if one.__module__.startswith("boardgames.core."))
        unused = [hook for hook in cls._HOOK_NAMES if getattr(cls, hook) is getattr(ours, hook)]
        for name, member in vars(cls).items():
            is_new = isfunction(member) and not name.startswith("_") and not hasattr(ours, name)
            if is_new and name in ("added_moves", "apply_added"):
                warnings.warn(
                    f"{cls.__name__}.{name} is a hook only in a subclass of boardgames.Rule",
                    stacklevel=3,
                )
            elif is_new and (meant := get_close_matches(name, unused, n=1, cutoff=_ALIKE)):
                warnings.warn(
                    f"{cls.__name__}.{name} is no hook; did you mean {meant[0]!r}? "
                    "If it is a helper, start its name with an underscore",
                    stacklevel=3,
                )

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            return forward(self, "base", name, self._begin_from_base)

    @classmethod
    def _change_beyond_forbidding(cls) -> str | None:
        """What the variant does besides forbidding moves, in words; `None` if nothing."""
        return None if cls.outcome is Variant.outcome else f"{cls.__name__} changes the ending"

    def _begin_from_base(self, state: StateT) -> VariantState[StateT]:
        begun: VariantState[StateT] = seated(VariantState(self, unseated(state)))
        return begun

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

    def start(self, seed: int | None = None) -> VariantState[StateT]:
        return self._begin_from_base(self.base.start(seed))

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

    def read_position(self, text: str) -> VariantState[StateT]:
        return self._begin_from_base(self.base.read_position(text))

    def write_position(self, state: Any) -> str:
        return self.base.write_position(state.base)


def unwrapped(game: Any) -> Any:
    """The game beneath any number of variants."""
    while isinstance(game, Variant):
        game = game.base
    return game
