"""Reassigning seats.

Hooks and the base game count *sides*, such as White and Black. Only the outermost state maps those
to the seats that players hold, so every rule in a stack sees one numbering.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar

import attrs

from boardgames.core.outcome import Outcome
from boardgames.core.protocol import Game, OpenView, State, View, check_seat, hides_something
from boardgames.core.variant_state import VariantState, VariantView, forward

T = TypeVar("T")


def by_side(values: Sequence[T], sides: Sequence[int]) -> list[T]:
    """One value for each seat, in the order of the sides that they play."""
    return [values[sides.index(side)] for side in range(len(sides))]


@attrs.frozen
class SeatedView(View[Any]):
    """A view whose seat `n` plays the side `sides[n]` of the inner view."""

    _inner: Any
    sides: tuple[int, ...]

    def __getattr__(self, name: str) -> Any:
        return forward(self, "_inner", name, seated if isinstance(self, State) else None)

    @property
    def game(self) -> Game[Any]:
        game: Game[Any] = self._inner.game
        return game

    @property
    def seat(self) -> int | None:
        return None if self._inner.seat is None else self.sides.index(self._inner.seat)

    @property
    def player(self) -> int:
        return self.sides.index(self._inner.player)

    def legal_moves(self) -> tuple[Any, ...]:
        return tuple(self._inner.legal_moves())

    def sample(self, rng: Random) -> Any:
        return seated(self._inner.sample(rng))

    def parse_move(self, text: str) -> Any:
        return self._inner.parse_move(text)

    def why_illegal(self, move: Any) -> str:
        return str(self._inner.why_illegal(move))

    def outcome(self) -> Outcome | None:
        if (ending := self._inner.outcome()) is None:
            return None
        points = ending.points and self._by_seat(ending.points)
        return Outcome(self._by_seat(ending.scores), ending.reason, points)

    def _by_seat(self, values: Sequence[float]) -> tuple[float, ...]:
        # A wrong number of scores is left for the checks that name it.
        fits = len(values) == len(self.sides)
        return tuple([values[side] for side in self.sides] if fits else values)

    def to_dict(self) -> dict[str, Any]:
        facts: dict[str, Any] = self._inner.to_dict()
        text = f"{facts['text']}\n{who_plays_what(self)}"
        own = {"seat": self.seat, "player": self.player, "sides": list(self.sides), "text": text}
        return facts | own

    def __str__(self) -> str:
        return f"{self._inner}\n{who_plays_what(self)}"


@VariantState.register
@attrs.frozen
class SeatedState(SeatedView, State[Any]):
    @property
    def seat(self) -> int:
        return self.player

    def apply_unchecked(self, move: Any) -> Any:
        return seated(self._inner.apply_unchecked(move))

    def evaluate(self) -> tuple[float, ...]:
        return self._by_seat(self._inner.evaluate())

    def without_history(self) -> Any:
        return seated(self._inner.without_history())

    def view(self, seat: int | None) -> View[Any]:
        if not hides_something(self.game):
            return super().view(seat)
        if seat is not None:
            check_seat(self.game, seat)
        return SeatedView(self._inner.view(None if seat is None else self.sides[seat]), self.sides)


def seated(state: VariantState[Any]) -> Any:
    """The state as players get it."""
    sides = state._sides()
    return state if sides is None else SeatedState(state, sides)


def unseated(view: Any) -> Any:
    """A state or view whose seats are the base game's sides."""
    if isinstance(view, OpenView) and isinstance(state := view._state, SeatedState):
        return state._inner.view(None if view.seat is None else state.sides[view.seat])
    return view._inner if isinstance(view, SeatedView) else view


def sides_of(view: Any) -> tuple[int, ...] | None:
    """The side that each seat plays, or `None` in a game that never reassigns them."""
    inner = view._state if isinstance(view, OpenView) else view
    return inner.sides if isinstance(inner, SeatedView) else None


def layered_views(view: Any) -> list[Any]:
    """A state or view, and those of the games beneath it, each counted in sides."""
    views = [unseated(view)]
    while True:
        last = views[-1]
        if isinstance(last, VariantState | VariantView):
            views.append(last.base)
        elif isinstance(last, OpenView) and isinstance(last._state, VariantState):
            views.append(last._state.base.view(last.seat))
        else:
            return views


def base_view(view: Any) -> Any:
    """The state or view beneath any number of variants."""
    return layered_views(view)[-1]


def who_plays_what(view: Any) -> str:
    seat_name, side_name = view.game.seat_name, base_view(view).game.seat_name
    pairs = enumerate(view.sides)
    return ", ".join(f"{seat_name(seat)} plays {side_name(side)}" for seat, side in pairs) + "."
