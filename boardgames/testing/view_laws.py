"""The laws about what a seat may know."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from boardgames.core.chance import pick
from boardgames.core.protocol import Game, State, hides_something
from boardgames.testing.trace import Trace, law, require, sample_evenly

# A seed that no view would hold by coincidence.
_MARKER_SEED = 7_361_904_258_113
_MAX_DEPTH = 30
_ATOMS = (str, bytes, int, float, type, set, frozenset, Game, State)
# Searching a view costs more as its history grows, and one that holds a state does so early.
_SEARCHED_UNTIL_MOVE = 20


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
        require(view.legal_moves() == moves, f"{whose} has the wrong legal moves")
        sample = view.sample(Random(0))
        require(sample == view.sample(Random(0)), f"samples of {whose} ignore their generator")
        require(sample.player == state.player, f"a sample of {whose} has another seat to move")
        if moves:
            require(sample.legal_moves() == moves, f"a sample of {whose} has other legal moves")
        if not hides_something(state.game):
            require(sample == state, f"nothing is hidden, but a sample of {whose} differs")


@law("often")
def views_leak_nothing(trace: Trace) -> None:
    """A view holds no state and no seed, and is the same in every state that it can sample."""
    state, game = trace.state, trace.game
    if not hides_something(game):
        return
    for seat in _seats(state):
        view, whose = state.view(seat), f"view({seat})"
        if len(trace.moves) <= _SEARCHED_UNTIL_MOVE:
            holds_state = any(map(_holds_secrets, _parts(view)))
            require(not holds_state, f"{whose} holds a whole state")
        for variation in range(2):
            resampled = view.sample(Random(variation)).view(seat)
            leak = f"{whose} changes when what is hidden changes"
            # A fresh view, since using one may have filled its caches.
            alike = _alike_throughout(resampled, state.view(seat))
            require(alike, f"{leak}: a leak, or a sample that does not fit")
            require(resampled == view, f"{leak}, or views are not compared by value")
            require(str(resampled) == str(view), f"the text of {leak}")
    if not trace.moves:
        start = game.start(_MARKER_SEED)
        for seat in _seats(start):
            require(_MARKER_SEED not in _parts(start.view(seat)), f"view({seat}) holds the seed")
        known = "the game has secrets, but every seat's view gives away the whole state"
        require(not game.has_secrets or _keeps_a_secret(game), known)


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
