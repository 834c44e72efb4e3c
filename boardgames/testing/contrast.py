"""Saying just how two states or values differ."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any

import attrs

from boardgames.core.messages import quote
from boardgames.core.outcome import Outcome
from boardgames.core.protocol import Game, State, list_moves
from boardgames.render.wording import who_won

Names = tuple[str, str]
Same = Callable[[Any, Any], object]
FIRST_AND_SECOND = ("the first", "the second")
_MAX_DEPTH = 30


def contrast_play(one: State[Any], other: State[Any], names: Names = FIRST_AND_SECOND) -> str:
    """How two states differ in their result, turn or set of moves; `""` if they do not."""
    ours, theirs = one.outcome(), other.outcome()
    if ours != theirs:
        endings = _ending(one.game, ours, theirs), _ending(other.game, theirs, ours)
        return f"in {names[0]} {endings[0]}, but in {names[1]} {endings[1]}"
    if ours is None and one.player != other.player:
        seats = [state.game.seat_name(state.player) for state in (one, other)]
        return (
            f"in {names[0]} {seats[0]} (seat {one.player}) is to move, "
            f"but in {names[1]} {seats[1]} (seat {other.player})"
        )
    moves = one.legal_moves(), other.legal_moves()
    return "" if moves[0] == moves[1] else contrast_moves(*moves, names)


def _ending(game: Game[Any], outcome: Outcome | None, other: Outcome | None) -> str:
    if outcome is None:
        return "the game goes on"
    result = who_won(outcome, [game.seat_name(seat) for seat in range(len(outcome.scores))])
    words = f"{result.replace('The game', 'the game')} by {outcome.reason}"
    if other and (other.winners, other.reason) == (outcome.winners, outcome.reason):
        aspect = "scores" if outcome.scores != other.scores else "points"
        return f"{words} with the {aspect} {getattr(outcome, aspect)}"
    return words


def contrast_moves(ours: Sequence[Any], theirs: Sequence[Any], names: Names) -> str:
    """Which moves, by their notation, only one of two lists has; `""` if there are none."""
    first, second = (dict.fromkeys(map(str, moves)) for moves in (ours, theirs))
    if first.keys() == second.keys():
        return ""
    own = [move for move in first if move not in second], [m for m in second if m not in first]
    pairs = zip(names, own, strict=True)
    return "; ".join(f"only {name} allows {list_moves(moves)}" for name, moves in pairs if moves)


def contrast_values(one: Any, other: Any, names: Names, same: Same = operator.eq) -> str:
    """The innermost part in which two unequal values differ."""
    path, ours, theirs = "", one, other
    for _ in range(_MAX_DEPTH):
        unlike = (part for part in _parts_of_both(ours, theirs) if not same(part[1], part[2]))
        if (part := next(unlike, None)) is None:
            break
        path, ours, theirs = path + part[0], part[1], part[2]
    where = f"`{path.lstrip('.')}`" if path else "the value"
    if type(ours) is not type(theirs) and repr(ours) == repr(theirs):
        ours, theirs = type(ours), type(theirs)
    elif inherits(ours, "__repr__"):  # It shows nothing, but the whole may.
        return contrast_texts(str(one), str(other), names) or f"they differ in {where}"
    if _is_list(ours) and _is_list(theirs) and (surplus := _surplus(ours, theirs, names)):
        return f"{where} has {surplus}"
    shown = _from_difference(repr(ours), repr(theirs))
    return f"{where} is {shown[0]} in {names[0]}, but {shown[1]} in {names[1]}"


def require_equal(one: Any, other: Any, problem: str, names: Names = FIRST_AND_SECOND) -> None:
    if one != other:
        raise AssertionError(f"{problem}: {contrast_values(one, other, names)}")


def contrast_texts(one: str, other: str, names: Names) -> str:
    """The first line in which two texts differ; `""` if they do not."""
    for ours, theirs in zip_longest(one.splitlines(), other.splitlines(), fillvalue=""):
        if ours != theirs:
            shown = _from_difference(ours.strip(), theirs.strip())
            return f'{names[0]} shows "{shown[0]}", but {names[1]} "{shown[1]}"'
    return ""


def inherits(value: object, method: str) -> bool:
    """Whether a value has only the method that every object has."""
    return getattr(type(value), method) is getattr(object, method)


def _is_list(value: object) -> bool:
    return isinstance(value, Sequence | frozenset | set) and not isinstance(value, str | bytes)


def _parts_of_both(one: Any, other: Any) -> Iterator[tuple[str, Any, Any]]:
    if type(one) is not type(other):
        return
    if isinstance(one, Mapping):
        yield from ((f"[{quote(key)}]", one[key], other[key]) for key in one if key in other)
    elif _is_list(one):
        if isinstance(one, Sequence) and len(one) == len(other):
            yield from ((f"[{n}]", *pair) for n, pair in enumerate(zip(one, other, strict=True)))
    elif attrs.has(type(one)):
        fields = sorted(attrs.fields(type(one)), key=lambda field: not field.eq)
        for name in (field.name for field in fields if field.eq or field.repr):
            yield f".{name}", getattr(one, name), getattr(other, name)
    elif not isinstance(one, str | type):
        for name in getattr(one, "__dict__", ()):
            yield f".{name}", getattr(one, name), getattr(other, name, None)


def _surplus(one: Any, other: Any, names: Names) -> str:
    first, second = Counter(map(quote, one)), Counter(map(quote, other))
    pairs = zip(names, (first - second, second - first), strict=True)
    return ", and ".join(
        f"{list_moves([*more.elements()])} only in {name}" for name, more in pairs if more
    )


def _from_difference(one: str, other: str, width: int = 70) -> list[str]:
    """Two texts, cut so that the place where they part is in view."""
    shared = next((n for n, (a, b) in enumerate(zip_longest(one, other)) if a != b), 0)
    start = 0 if shared < width - 10 else shared - 20
    return [
        "…" * bool(start) + text[start : start + width] + "…" * (len(text) > start + width)
        for text in (one, other)
    ]
