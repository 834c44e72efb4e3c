"""Variants that add moves, change effects, keep a memory or reassign seats."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import pairwise
from random import Random
from string import ascii_uppercase
from typing import Any, ClassVar

import attrs

from boardgames.core.chance import derive_seed, resolve_seed
from boardgames.core.errors import OptionError
from boardgames.core.messages import quote
from boardgames.core.protocol import State
from boardgames.core.rule_state import RuledState, RuleState, returned_state
from boardgames.core.seating import layered_views, seated, sides_of, unseated, who_plays_what
from boardgames.core.variant import Variant
from boardgames.core.variant_state import VariantState

_CHANGES = {
    "added_moves": "adds moves",
    "apply": "changes what moves do",
    "sides": "reassigns seats",
}


@attrs.frozen
class Rule(Variant[Any]):
    """A variant that can also add moves, change effects, keep a memory and reassign seats.

    All its hooks, those of `Variant` too, receive a `RuleState`: the base game's state, with the
    rule's `memory`. They number players as the base game does, whichever seat holds which side.

    Attributes:
        memory: The memory at the start. Any hashable value; set it without an annotation.
        breaks: The names of the base game's laws that this rule breaks on purpose.
    """

    memory: ClassVar[Any] = None
    breaks: ClassVar[Collection[str]] = ()

    _HOOK_NAMES: ClassVar[tuple[str, ...]] = (
        *Variant._HOOK_NAMES,
        *("restrict", "added_moves", "apply_added", "apply", "set_up", "remember", "deal", "hide"),
        *("guess", "sides", "describe", "all_added_moves", "encode"),
    )

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if self._overrides("hide") != self._overrides("guess"):
            raise OptionError(f"{type(self).__name__} must define both hide and guess, or neither")

    @classmethod
    def _overrides(cls, hook: str) -> bool:
        return getattr(cls, hook) is not getattr(Rule, hook)

    @classmethod
    def _change_beyond_forbidding(cls) -> str | None:
        for hook, words in _CHANGES.items():
            if cls._overrides(hook):
                return f"{cls.__name__} {words}"
        return super()._change_beyond_forbidding()

    # Moves

    def restrict(self, state: RuleState, moves: tuple[Any, ...]) -> Iterable[Any]:
        """Hook: which of the moves that `allows` has left are legal, as under a forced capture."""
        return moves

    def added_moves(self, state: RuleState) -> Iterable[Any]:
        """Hook: further legal moves, in a fixed order. Not asked once the game is over.

        Each is text, such as `"swap"`, or a move of the base game's own type that it does not
        allow here. One that is written like a legal move of the base is left out.
        """
        return ()

    def apply_added(self, state: RuleState, move: Any) -> State[Any] | RuleState:
        """Hook: the base's state after one of the added moves. By default nothing changes."""
        return state

    def apply(self, state: RuleState, move: Any) -> State[Any] | RuleState:
        """Hook: the base's state after one of the base's moves."""
        return state.base.apply_unchecked(move)  # type: ignore[no-any-return]

    def set_up(self, state: RuleState) -> State[Any] | RuleState:
        """Hook: the base's state at the start. Not used for a position that is read."""
        return state

    # Memory

    def remember(self, state: RuleState, move: Any, after: Any) -> Hashable:
        """Hook: the memory after any move, which led from `state` to the base's state `after`."""
        return state.memory  # type: ignore[no-any-return]

    def deal(self, state: RuleState, rng: Random) -> Hashable:
        """Hook: the memory at the start, if it is left to chance. The seed fixes `rng`."""
        return state.memory  # type: ignore[no-any-return]

    def hide(self, memory: Any, side: int | None) -> Hashable:
        """Hook: what a side may know of the memory; `None` is a spectator. Needs `guess`."""
        return memory  # type: ignore[no-any-return]

    def guess(self, state: RuleState, rng: Random) -> Hashable:
        """Hook: a whole memory that fits `state.memory`, which is what `hide` gave.

        A guess that would have ended the game, or changed the moves, is drawn again.
        """
        return state.memory  # type: ignore[no-any-return]

    # Seats

    def sides(self, state: RuleState) -> Sequence[int]:
        """Hook: the side of the base game that each seat plays, such as `(1, 0)`.

        The turn, scores and views follow, but the base's own attributes and edits count sides.
        The seats are then called Player A, Player B and so on.
        """
        return range(self.seats)

    # Showing and encoding

    def describe(self, view: RuleState) -> str:
        """Hook: a line to show with the board, from one side's view and its part of the memory.

        The default shows a hidden memory as that side knows it, and else nothing.
        """
        return f"{type(self).__name__}: {view.memory}" if self._overrides("hide") else ""

    def all_added_moves(self) -> Iterable[Any]:
        """Hook: every move that can ever be added, for action numbers and for messages."""
        return ()

    def encode(self, view: RuleState) -> Iterable[float]:
        """Hook: a side's part of the memory as numbers from 0 to 1, always equally many.

        The default serves a memory of booleans, also in tuples.
        """
        if view.memory is None and not (self._overrides("remember") or self._overrides("deal")):
            return ()
        return self._booleans_in(view.memory)

    def _booleans_in(self, memory: object) -> list[float]:
        if isinstance(memory, tuple):
            return [number for part in memory for number in self._booleans_in(part)]
        if not isinstance(memory, bool):
            raise OptionError(
                f"the memory of {type(self).__name__} holds {quote(memory)}, which is no boolean, "
                "so it needs the hook `encode` to give it as numbers"
            )
        return [float(memory)]

    # The protocol

    def start(self, seed: int | None = None) -> VariantState[Any]:
        seed = resolve_seed(seed) if self._overrides("deal") else seed
        state = self._with_first_memory(self.base.start(seed), seed or 0)
        begun: VariantState[Any] = seated(
            state._with_base(returned_state(self, "set_up", self.set_up(state._for_hooks())))
        )
        return begun

    def _begin_from_base(self, state: State[Any]) -> VariantState[Any]:
        begun: VariantState[Any] = seated(self._with_first_memory(state, 0))
        return begun

    def _with_first_memory(self, state: State[Any], seed: int) -> RuledState:
        base = unseated(state)
        rng = Random(derive_seed(seed, "rule", len(layered_views(base))))
        return RuledState.checked(self, base, self.deal(RuleState(base, self.memory), rng))

    @property
    def has_chance(self) -> bool:
        return self._overrides("deal") or self.base.has_chance

    @property
    def has_secrets(self) -> bool:
        return self._overrides("hide") or self.base.has_secrets

    def seat_name(self, seat: int) -> str:
        if self._overrides("sides"):
            return f"Player {ascii_uppercase[seat] if seat < len(ascii_uppercase) else seat}"
        return self.base.seat_name(seat)


def rule_views(view: Any) -> list[tuple[Rule, RuleState]]:
    """Each rule from the inside out, with its part of a seat's view."""
    pairs = reversed(list(pairwise(layered_views(view))))
    rules = (pair for pair in pairs if isinstance(pair[0].game, Rule))
    return [(outer.game, RuleState(inner, outer.memory)) for outer, inner in rules]


def notes_of(view: Any) -> list[str]:
    """The lines that the rules show beside the base game's board, in a seat's view."""
    notes = [str(note) for rule, seen in rule_views(view) if (note := rule.describe(seen))]
    return [*notes, who_plays_what(view)] if sides_of(view) else notes
