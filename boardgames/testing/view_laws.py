"""The laws about what a seat may know."""

from collections import Counter
from collections.abc import Iterator, Mapping
from operator import is_
from random import Random
from typing import Any

import attrs

from boardgames.core.chance import pick
from boardgames.core.messages import quote
from boardgames.core.protocol import Game, State, hides_something, list_moves
from boardgames.core.rule import Rule
from boardgames.core.seating import base_view, layered_views, unseated
from boardgames.options.registry import extra
from boardgames.testing.contrast import (
    contrast_moves,
    contrast_texts,
    contrast_values,
    require_equal,
)
from boardgames.testing.trace import DOES_NOT_APPLY, Skip, Trace, law, require, sample_evenly

# A seed that no view would hold by coincidence.
_MARKER_SEED = 7_361_904_258_113
_MAX_DEPTH = 30
_ATOMS = (str, bytes, int, float, type, set, frozenset, Game, State)
# Searching a view costs more as its history grows, and one that holds a state does so early.
_SEARCHED_UNTIL_MOVE = 20
_EXCHANGES = 4
_REAL_AND_SAMPLE = "the real state", "the sample"


def _seats(state: State[Any]) -> list[int | None]:
    return [*dict.fromkeys([state.player, *sample_evenly(range(state.game.seats), 3)]), None]


@law("often")
def views_agree(trace: Trace) -> None:
    """A view has its state's game and turn, and moves only for the mover. So have its samples."""
    state = trace.state
    for seat in _seats(state):
        view, whose = state.view(seat), f"view({seat})"
        require(view.seat == seat, f"{whose} says that its seat is {view.seat}")
        require(view.game == state.game, f"{whose} has another game")
        require(view.player == state.player, f"{whose} has another seat to move")
        moves = state.legal_moves() if seat == state.player else ()
        names = "the state", "the view"
        require_equal(moves, view.legal_moves(), f"{whose} has the wrong legal moves", names)
        sample = view.sample(Random(0))
        require(sample == view.sample(Random(0)), f"samples of {whose} ignore their generator")
        require(sample.player == state.player, f"a sample of {whose} has another seat to move")
        if moves and (sampled := sample.legal_moves()) != moves:
            how = contrast_moves(moves, sampled, _REAL_AND_SAMPLE) or "they are in another order"
            raise AssertionError(f"a sample of {whose} has other legal moves: {how}")
        if not hides_something(state.game):
            problem = f"nothing is hidden, but a sample of {whose} differs"
            require_equal(state, sample, problem, _REAL_AND_SAMPLE)


@law("often")
def nothing_is_lost(trace: Trace) -> Skip | None:
    """A view counts as many hidden things, such as cards, as its `sample` deals."""
    state = trace.state
    if not trace.game.has_secrets:
        return DOES_NOT_APPLY
    view = state.view(state.player)
    sample = view.sample(Random(0))
    if sample.view(state.player) != view:
        # That would pass for a leak. A leak leaves the state with the same things as its sample.
        ours, theirs = Counter(_items(state)), Counter(_items(sample))
        lost, doubled = ([*map(quote, one.elements())] for one in (theirs - ours, ours - theirs))
        require(doubled or not lost, f"the state has lost {list_moves(lost)}")
        require(lost or not doubled, f"the state has {list_moves(doubled)} too often")
    return None


def _items(value: Any, depth: int = 0) -> Iterator[Any]:
    """The members of all collections in a state."""
    is_collection = isinstance(value, tuple | list | frozenset)
    if is_collection:
        members = list(value)
    elif attrs.has(type(value)) and not isinstance(value, Game) and depth < _MAX_DEPTH:
        members = [getattr(value, one.name) for one in attrs.fields(type(value)) if one.eq]
    else:
        return
    for member in members:
        if is_collection and not isinstance(member, tuple | list | frozenset):
            yield member
        else:
            yield from _items(member, depth + 1)


@law("often")
def views_leak_nothing(trace: Trace) -> Skip | None:
    """A view holds no state and no seed, and is the same in every state that it can sample."""
    state, game = trace.state, trace.game
    if not hides_something(game):
        return DOES_NOT_APPLY
    for seat in _seats(state):
        view, whose = state.view(seat), f"view({seat})"
        if len(trace.moves) <= _SEARCHED_UNTIL_MOVE:
            holds_state = any(map(_holds_secrets, _parts(view)))
            require(not holds_state, f"{whose} holds a whole state")
        for variation in range(2):
            resampled = view.sample(Random(variation)).view(seat)
            leak = f"{whose} changes when what is hidden changes"
            # A fresh view, since using one may have filled its caches.
            if how := _contrast_views(state.view(seat), resampled, _REAL_AND_SAMPLE):
                raise AssertionError(
                    f"{leak}: {how}. That is a leak, or a sample that does not fit"
                )
            require(resampled == view, f"{leak}, or views are not compared by value")
    if not trace.moves:
        start = game.start(_MARKER_SEED)
        for seat in _seats(start):
            require(_MARKER_SEED not in _parts(start.view(seat)), f"view({seat}) holds the seed")
        known = "the game has secrets, but every seat's view gives away the whole state"
        require(not game.has_secrets or _keeps_a_secret(game), known)
    return None


def _contrast_views(one: Any, other: Any, names: tuple[str, str]) -> str:
    if not _alike_throughout(one, other):
        return contrast_values(one, other, names, _alike_throughout)
    return contrast_texts(str(one), str(other), names)


@law("often")
def hidden_cards_stay_hidden(trace: Trace) -> None:
    """Exchanging cards that a seat cannot know changes nothing that it sees, also a move later."""
    state, rng = unseated(trace.state), Random(len(trace.moves))
    has_rule = any(isinstance(layer.game, Rule) for layer in layered_views(state))
    for side in _seats(state):
        _require_same_view(state, _exchanged(state, side, rng), side)
        # A rule could copy a hidden card into its memory, where no exchange would reach it.
        for _ in range(_EXCHANGES if has_rule and trace.moves else 0):
            before = _exchanged(unseated(trace.states[-2]), side, rng)
            if trace.moves[-1] in before.legal_moves():
                after = before.apply_unchecked(trace.moves[-1])
                if base_view(after).view(side) == base_view(state).view(side):
                    _require_same_view(state, after, side)
                    break


def _exchanged(state: Any, side: int | None, rng: Random) -> Any:
    layers = layered_views(state)
    changed = extra(layers[-1].game, "exchange")(layers[-1], side, rng)
    for layer in reversed(layers[:-1]):
        changed = layer._with_base(changed)
    return changed


def _require_same_view(state: Any, other: Any, side: int | None) -> None:
    if state.is_terminal() or other.is_terminal():  # A variant's result may rest on secrets.
        state, other = base_view(state), base_view(other)
    names = "the real state", "the one with cards exchanged"
    ours, theirs = state.view(side), other.view(side)
    if how := contrast_moves(ours.legal_moves(), theirs.legal_moves(), names):
        raise AssertionError(f"the legal moves depend on cards that the mover cannot know: {how}")
    if how := _contrast_views(ours, theirs, names):
        raise AssertionError(f"view({side}) shows what it cannot know: {how}")


def _holds_secrets(part: object) -> bool:
    """Under a rule with secrets, the state of a base that has none is no secret."""
    return isinstance(part, State) and hides_something(part.game)


def _members(value: Any) -> list[Any] | None:
    """What a value is made of, even the fields that equality leaves out; `None` if it is whole."""
    if value is None or isinstance(value, _ATOMS) or callable(value):
        return None
    if isinstance(value, Mapping):
        return list(value.items())
    return list(value if isinstance(value, tuple | list | Iterator) else value.__reduce_ex__(4))


def _parts(value: Any, depth: int = 0) -> Iterator[Any]:
    if (members := _members(value)) is None:
        yield value
    elif depth < _MAX_DEPTH:
        for member in members:
            yield from _parts(member, depth + 1)


def _alike_throughout(one: Any, other: Any, depth: int = 0) -> bool:
    if one is other or depth == _MAX_DEPTH:
        return True
    ours, theirs = _members(one), _members(other)
    if ours is None or theirs is None:
        return bool(one == other)
    if len(ours) == len(theirs) and all(map(is_, ours, theirs)):  # Saves most calls.
        return True
    pairs = zip(ours, theirs, strict=False)
    return len(ours) == len(theirs) and all(_alike_throughout(*pair, depth + 1) for pair in pairs)


def _keeps_a_secret(game: Game[Any]) -> bool:
    """Whether some seat is ever in doubt about the state, in a few random games."""
    rng = Random(0)
    for seed in range(20):
        state = game.start(seed)
        for _ in range(200):
            if any(state.view(seat).sample(rng) != state for seat in range(game.seats)):
                return True
            if state.is_terminal():
                break
            state = state.apply_unchecked(pick(state.legal_moves(), rng))
    return False
