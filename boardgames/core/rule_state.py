"""The states and views of a `Rule`, and what its hooks receive."""

from collections.abc import Iterable
from contextlib import suppress
from random import Random
from typing import TYPE_CHECKING, Any, Self

import attrs

from boardgames.core.added_move import AddedMove, explain_failure
from boardgames.core.errors import BoardGamesError, IllegalMoveError, NotationError
from boardgames.core.messages import quote
from boardgames.core.outcome import Outcome
from boardgames.core.protocol import Game, State, View, list_moves, normalize
from boardgames.core.seating import base_view, unseated
from boardgames.core.variant_state import VariantState, VariantView

if TYPE_CHECKING:
    # So a hook that needs no memory can be annotated with the base's type of state.
    _AnyState: Any
else:
    _AnyState = object


@attrs.frozen(eq=False)
class RuleState(_AnyState):  # type: ignore[misc]
    """What the hooks of a `Rule` receive: the base game's state or view, with the rule's memory.

    It has every attribute of the base's state, and equals it. So `legal_moves` and `outcome` are
    the base's, and `apply` and the edits return states of the base, without the memory.

    Attributes:
        base: The base game's state or view.
        memory: What the rule remembers.
    """

    base: Any
    memory: Any

    @property
    def game(self) -> Any:
        """The game beneath all variants."""
        return base_view(self.base).game

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name == "base":
            raise AttributeError(name)
        return getattr(self.base, name)

    def __eq__(self, other: object) -> bool:
        return bool(self.base == (other.base if isinstance(other, RuleState) else other))

    def __hash__(self) -> int:
        return hash(self.base)

    def __str__(self) -> str:
        return str(self.base)


def returned_state(rule: Any, hook: str, result: object) -> Any:
    """The state of the base game that a hook gave."""
    state = result.base if isinstance(result, RuleState) else result
    if not isinstance(state, State) or not (state.game is rule.base or state.game == rule.base):
        name = f"{type(rule).__name__}.{hook}"
        raise BoardGamesError(f"{name} gave {quote(result)}, not a state of {rule.base!r}")
    return unseated(state)


def listed(rule: object, hook: str, moves: object) -> Iterable[Any]:
    """The moves that a hook gave."""
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        name = type(rule).__name__
        raise BoardGamesError(f"{name}.{hook} gave {quote(moves)}, not a list of moves")
    return moves


def all_added_moves(rule: Any) -> Iterable[Any]:
    return listed(rule, "all_added_moves", rule.all_added_moves())


class _Ruled(View[Any]):
    """What a rule's states and views have in common."""

    __slots__ = ()

    base: Any
    memory: Any

    def parse_move(self, text: str) -> Any:
        rule: Any = self.game
        offered = [move for move in self.legal_moves() if isinstance(move, AddedMove)]
        if (move := _named(text, offered)) is not None:
            return move
        try:
            return self.base.parse_move(text)
        except NotationError as error:
            if (move := _named(text, all_added_moves(rule))) is not None:
                return move
            if not offered or isinstance(error, IllegalMoveError):
                raise
            known = f"{error}".partition("; here you can also play")[0]
            raise NotationError(f"{known}; here you can also play {list_moves(offered)}") from None

    def why_illegal(self, move: Any) -> str:
        rule: Any = self.game
        may_explain = isinstance(move, AddedMove) or rule._overrides("why_illegal")
        if may_explain and move in all_added_moves(rule):
            return self._objection(move)  # type: ignore[attr-defined, no-any-return]
        reason, usual = super().why_illegal(move), set(self.base.legal_moves())
        # The base's reason may be the very rule that this one relaxes.
        others = [one for one in self.legal_moves() if one not in usual and type(one) is type(move)]
        if not others or move in usual:
            return reason
        return f"{reason}; {type(rule).__name__} also allows {list_moves(others)}"

    def _note(self) -> list[str]:
        """A state is described as the side to move sees it."""
        rule: Any = self.game
        base, memory = self.base, self.memory
        if isinstance(self, State):
            base, memory = base.view(base.player), rule.hide(memory, base.player)
        return [str(note)] if (note := rule.describe(RuleState(base, memory))) else []

    def to_dict(self) -> dict[str, Any]:
        facts, note = super().to_dict(), self._note()
        notes = [*facts.get("notes", ()), *note]
        return facts | {"text": "\n".join([facts["text"], *note]), "notes": notes}

    def __str__(self) -> str:
        return "\n".join([str(self.base), *self._note()])


def _named(text: str, moves: Any) -> AddedMove | None:
    texts = [move for move in moves if isinstance(move, str)]
    matches = [one for one in texts if one == text or normalize(one) == normalize(text)]
    return AddedMove(text if text in matches else matches[0]) if matches else None


@attrs.frozen
class RuledState(_Ruled, VariantState[Any]):
    memory: Any
    # The same object until the rule has been told of a move, so edits keep it.
    _turn: object = attrs.field(factory=object, eq=False, repr=False)
    # The base's moves that are left, and the added ones. Search needs them for every move it tries.
    _moves: Any = attrs.field(default=None, init=False, eq=False, repr=False)

    @classmethod
    def checked(cls, rule: Game[Any], base: State[Any], memory: object) -> Self:
        try:
            hash(memory)
        except TypeError:
            raise BoardGamesError(
                f"the memory of {type(rule).__name__} must be hashable, and {quote(memory)} is "
                "not; use tuples and frozensets in place of lists, sets and dicts"
            ) from None
        return cls(rule, base, memory)

    def _with_base(self, base: Any) -> Self:
        bare = base.base if isinstance(base, RuleState) else base
        return type(self)(self.game, bare, self.memory, self._turn)

    def _for_hooks(self) -> RuleState:
        return RuleState(self.base, self.memory)

    def _kept_and_added(self) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
        if self._moves is None:
            kept = super().legal_moves()
            if kept and self.game._overrides("restrict"):
                kept = self._restricted(kept)
            is_over = not kept and (self._own_ending() or self.base.is_terminal())
            offered = () if is_over else self.game.added_moves(self._for_hooks())
            object.__setattr__(self, "_moves", (kept, self._as_moves(offered, kept)))
        return self._moves  # type: ignore[no-any-return]

    def _restricted(self, moves: tuple[Any, ...]) -> tuple[Any, ...]:
        rule = self.game
        left = set(listed(rule, "restrict", rule.restrict(self._for_hooks(), moves)))
        for foreign in left.difference(moves):
            raise BoardGamesError(
                f"{type(rule).__name__}.restrict gave {quote(foreign)}, "
                "which is not one of the moves that it was given"
            )
        return tuple(move for move in moves if move in left)

    def _as_moves(self, offered: Any, kept: tuple[Any, ...]) -> tuple[Any, ...]:
        if not (moves := list(map(self._as_move, listed(self.game, "added_moves", offered)))):
            return ()
        taken = set(map(str, kept))
        return tuple(move for move in dict.fromkeys(moves) if str(move) not in taken)

    def _as_move(self, move: object) -> Any:
        if isinstance(move, str) and move.strip() and move.isprintable():
            return AddedMove(move)
        with suppress(NotationError):
            if (read := base_view(self).parse_move(str(move))) == move:
                return read
        raise BoardGamesError(
            f"{type(self.game).__name__}.added_moves gave {quote(move)}, which is neither a line "
            "of text nor a move in the base game's notation"
        )

    def _added_moves(self) -> tuple[Any, ...]:
        return self._kept_and_added()[1] if self.game._overrides("added_moves") else ()

    def legal_moves(self) -> tuple[Any, ...]:
        kept, added = self._kept_and_added()
        return kept + added

    def check_move(self, move: Any) -> Any:
        if self.game._overrides("restrict"):
            return View.check_move(self, move)
        return super().check_move(move)

    def _has_a_move(self) -> bool:
        if self.game._overrides("restrict"):
            return bool(self.legal_moves())
        return super()._has_a_move() or bool(self._added_moves())

    def apply_unchecked(self, move: Any) -> Self:
        rule, state = self.game, self._for_hooks()
        hook = "apply_added" if move in self._added_moves() else "apply"
        try:
            after = getattr(rule, hook)(state, move)
        except Exception as error:
            if hook == "apply":
                explain_failure(error, rule, hook, move)
            raise
        return self._after_move(move, returned_state(rule, hook, after))

    def _after_move(self, move: Any, after: Any) -> Self:
        """The next state. Rules beneath remember the move too, even if edits stood in for it."""
        rule = self.game
        if isinstance(after, VariantState):
            after = after._told_of(move, self.base)
        try:
            memory = rule.remember(self._for_hooks(), move, after)
        except Exception as error:
            if move not in self._added_moves():
                explain_failure(error, rule, "remember", move)
            raise
        return self.checked(rule, after, memory)

    def _told_of(self, move: Any, before: Self) -> Self:
        return before._after_move(move, self.base) if self._turn is before._turn else self

    def _sides(self) -> tuple[int, ...] | None:
        rule, beneath = self.game, super()._sides()
        if not rule._overrides("sides"):
            return beneath
        given, seats = rule.sides(self._for_hooks()), range(rule.seats)
        if not (isinstance(given, tuple | list | range) and sorted(given) == list(seats)):
            raise BoardGamesError(
                f"{type(rule).__name__}.sides gave {quote(given)}, "
                f"not the numbers 0 to {seats[-1]} in some order"
            )
        return tuple(given[side] for side in beneath or seats)

    def _view(self, base: View[Any], moves: tuple[Any, ...], outcome: Outcome | None) -> View[Any]:
        return RuledView(self.game, base, moves, outcome, self.game.hide(self.memory, base.seat))


@attrs.frozen
class RuledView(_Ruled, VariantView):
    memory: Any

    def _guess(self, rng: Random) -> RuledState:
        base = self.base.sample(rng)
        memory = self.game.guess(RuleState(base, self.memory), rng)
        return RuledState.checked(self.game, base, memory)

    def _fits(self, state: VariantState[Any]) -> bool:
        if self.game._overrides("hide"):
            return bool(state.view(self.seat) == self)
        return super()._fits(state)
