"""The laws that every game must keep. Their names and docstrings are what users read."""

import copy
import io
import pickle
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, permutations
from typing import Any

from boardgames.core.errors import IllegalMoveError, NotationError
from boardgames.core.messages import describe_error, quote
from boardgames.core.outcome import Outcome, are_shares
from boardgames.core.protocol import State, list_moves, normalize
from boardgames.options.building import Template
from boardgames.testing.contrast import (
    FIRST_AND_SECOND,
    Names,
    contrast_play,
    contrast_values,
    require_equal,
)
from boardgames.testing.game_laws import own_laws
from boardgames.testing.hooks import hooks_work
from boardgames.testing.replay_laws import (
    processes_agree,
    records_round_trip,
    seed_replays_the_game,
)
from boardgames.testing.trace import Law, Trace, law, require, sample_evenly
from boardgames.testing.view_laws import nothing_is_lost, views_agree, views_leak_nothing

_MOVES_TRIED = 24
_NEIGHBORS = 40
_WITH_AND_WITHOUT = "the state", "the one without history"


def _behavior(state: State[Any]) -> dict[str, Any]:
    return {"player": state.player, "legal moves": state.legal_moves(), "outcome": state.outcome()}


def _require_alike(
    one: State[Any], other: State[Any], which: str, names: Names = FIRST_AND_SECOND
) -> None:
    if (ours := _behavior(one)) != (theirs := _behavior(other)):
        how = contrast_play(one, other, names) or contrast_values(ours, theirs, names)
        raise AssertionError(f"{which} differ: {how}")


@law("always")
def moves_are_distinct(trace: Trace) -> None:
    """`legal_moves()` is a tuple of hashable moves, none of them twice."""
    moves = trace.state.legal_moves()
    require(isinstance(moves, tuple), f"legal_moves() gave a {type(moves).__name__}, not a tuple")
    if len(set(moves)) < len(moves):
        raise AssertionError(f"{max(moves, key=moves.count)} is listed more than once")


@law("always")
def moves_end_with_the_game(trace: Trace) -> None:
    """There are no legal moves exactly when there is an outcome."""
    state = trace.state
    over = state.outcome() is not None
    require(state.is_terminal() == over, "is_terminal() and outcome() disagree")
    if over:
        moves = state.legal_moves()
        require(not moves, f"the game is over, but there are legal moves: {list_moves(moves)}")
    else:
        require(state.legal_moves(), "there is no legal move, but the game is not over")


@law("always")
def seat_is_in_range(trace: Trace) -> None:
    """`player` is one of the game's seats, and `game` is the game that was started."""
    state, seats = trace.state, trace.game.seats
    in_range = isinstance(state.player, int) and 0 <= state.player < seats
    require(in_range, f"player is {state.player!r}, but the seats are 0 to {seats - 1}")
    require(state.game == trace.game, "the state belongs to another game")


@law("always")
def scores_are_shares(trace: Trace) -> None:
    """Scores, and `evaluate()`, have one number for each seat, none negative, summing to 1."""
    state, seats = trace.state, trace.game.seats
    outcome = state.outcome()
    if outcome is None:
        _require_shares(state.evaluate(), seats, "evaluate() gave")
        return
    require(isinstance(outcome, Outcome), f"outcome() gave {quote(outcome)}, not an Outcome")
    _require_shares(outcome.scores, seats, "the scores are")
    require(state.scores() == outcome.scores, "scores() and outcome() disagree")
    require(outcome.points is None or len(outcome.points) == seats, "points are not one a seat")


def _require_shares(shares: Sequence[float], seats: int, what: str) -> None:
    if not are_shares(shares, seats):
        raise AssertionError(f"{what} {shares}, for {seats} seats")


@law("often")
def moves_keep_their_order(trace: Trace) -> None:
    """Asked again, a state lists the same moves in the same order."""
    first = trace.state.legal_moves()
    for _ in range(3):
        require_equal(first, trace.state.legal_moves(), "two calls of legal_moves() disagree")


@law("often")
def apply_leaves_the_state(trace: Trace) -> None:
    """Applying a move changes nothing in the old state."""
    state = trace.state
    try:
        clone = copy.deepcopy(state)
    except Exception:  # `copies_are_equal` reports that.
        clone = state
    was_equal, before = clone == state, (_behavior(state), repr(state))
    for move in sample_evenly(state.legal_moves(), 4 * _MOVES_TRIED):
        try:
            state.apply_unchecked(move)
        except Exception:  # `legal_moves_apply` reports that.
            continue
        if was_equal:
            changed = f"{move} changed the state that it was applied to"
            require_equal(clone, state, changed, ("the old state", "the changed one"))
    require((_behavior(state), repr(state)) == before, "the state changed as moves were applied")


@law("often")
def legal_moves_apply(trace: Trace) -> None:
    """Every legal move can be applied, and gives a state."""
    for move in trace.state.legal_moves():
        try:
            after = trace.state.apply(move)
        except Exception as error:
            raise AssertionError(f"{move} raised {describe_error(error)}") from error
        if not isinstance(after, State):
            raise AssertionError(f"{move} gave {quote(after)}, not a state")


class _Pickler(pickle.Pickler):
    """Passes over classes defined inside a function, as tests often do, which no pickle holds."""

    local: list[type]

    def persistent_id(self, value: Any) -> int | None:
        if isinstance(value, type) and "<locals>" in value.__qualname__:
            self.local.append(value)
            return len(self.local) - 1
        return None


def _through_pickle(value: Any) -> Any:
    pickler = _Pickler(buffer := io.BytesIO())
    pickler.local = []
    pickler.dump(value)

    class Unpickler(pickle.Unpickler):
        persistent_load = pickler.local.__getitem__

    return Unpickler(io.BytesIO(buffer.getvalue())).load()


@law("often")
def copies_are_equal(trace: Trace) -> None:
    """A game, state or move equals its copy and its pickle, and these hash and behave like it."""
    state = trace.state
    values = {
        "game": trace.game,
        "state": state,
        "move": tuple(sample_evenly(state.legal_moves(), 4)),
    }
    for way, duplicate in ("copy", copy.copy), ("pickle", _through_pickle):
        for kind, value in values.items():
            clone = duplicate(value)
            require(clone == value, f"a {kind} does not equal its {way}; is it an attrs class?")
            require(hash(clone) == hash(value), f"a {kind} and its {way} hash differently")
        _require_alike(
            state, duplicate(state), f"a state and its {way}", ("the state", f"the {way}")
        )


@law("often")
def apply_is_repeatable(trace: Trace) -> None:
    """The same move on the same state always gives the same state, checked or unchecked."""
    state = trace.state
    for move in sample_evenly(state.legal_moves(), _MOVES_TRIED):
        after = state.apply(move)
        require_equal(after, state.apply(move), f"{move} gave two different states")
        require_equal(after, state.apply_unchecked(move), f"apply_unchecked differs for {move}")


@law("often")
def notation_round_trips(trace: Trace) -> None:
    """Each legal move has a notation of its own, `str(move)`, which reads back as that move."""
    state = trace.state
    notations = list(map(str, state.legal_moves()))
    if len(set(notations)) < len(notations):
        raise AssertionError(f"two moves are written {max(notations, key=notations.count)!r}")
    for move in sample_evenly(state.legal_moves(), 4 * _MOVES_TRIED):
        if (read := state.check_move(str(move))) != move:
            raise AssertionError(f"{str(move)!r} reads back as {read!r}")


@law("often")
def other_moves_are_refused(trace: Trace) -> None:
    """A move from another state, or nonsense, raises `IllegalMoveError` or `NotationError`."""
    state = trace.state
    legal = set(state.legal_moves())
    spellings = {normalize(str(move)) for move in legal}
    elsewhere = [trace.states[0], *trace.states[-3:-1]]
    elsewhere += [state.apply_unchecked(move) for move in sample_evenly(state.legal_moves(), 2)]
    others = [
        move
        for move in dict.fromkeys(move for other in elsewhere for move in other.legal_moves())
        if move not in legal and not (isinstance(move, str) and normalize(move) in spellings)
    ]
    for move in [*sample_evenly(others, _MOVES_TRIED), "no such move", object()]:
        try:
            state.apply(move)
        except (IllegalMoveError, NotationError):
            continue
        raise AssertionError(f"{quote(move)} is not a legal move, but was accepted")


@law("often")
def equal_states_are_alike(trace: Trace) -> None:
    """Equal states hash alike and behave alike, whichever moves led to them."""
    state = trace.state
    for other in _neighbors(trace):
        if other == state:
            require(hash(other) == hash(state), "two equal states hash differently")
            _require_alike(state, other, "two equal states")
            for move in sample_evenly(state.legal_moves(), 4):
                ours, theirs = state.apply_unchecked(move), other.apply_unchecked(move)
                require_equal(ours, theirs, f"two equal states differ after {move}")
                _require_alike(ours, theirs, f"after {move}, two equal states")


def _neighbors(trace: Trace) -> Iterator[State[Any]]:
    """States that may well be equal to the last: earlier ones, transpositions and detours."""
    yield from trace.states[-_NEIGHBORS:-1]
    recent = trace.moves[-4:]
    for order in islice(permutations(recent), 1, None):
        state = trace.states[-1 - len(recent)]
        for move in order:
            if move not in state.legal_moves():
                break
            state = state.apply_unchecked(move)
        else:
            yield state
    detours = list(trace.states[-3:-1])
    for state in islice(detours, _NEIGHBORS // 3):
        detours += [state.apply_unchecked(move) for move in sample_evenly(state.legal_moves(), 3)]
    yield from detours


@law("often")
def history_can_be_dropped(trace: Trace) -> None:
    """`without_history()` keeps the turn, the moves and the outcome, except for a draw."""
    state = trace.state
    bare, outcome = state.without_history(), state.outcome()
    require(bare.without_history() == bare, "without_history() gives another state each time")
    if outcome is None or outcome.winners:
        try:
            _require_alike(state, bare, "a state and its without_history()", _WITH_AND_WITHOUT)
        except AssertionError as error:
            advice = "A Variant that looks at history must override the hook without_history"
            raise AssertionError(f"{error}. {advice}") from None


# A fault often breaks several laws. The ones that name a cause come before those it upsets, and a
# game's own laws go between these two groups.
_BASIC_LAWS = (
    moves_are_distinct,
    moves_end_with_the_game,
    seat_is_in_range,
    scores_are_shares,
    moves_keep_their_order,
    apply_leaves_the_state,
    legal_moves_apply,
    copies_are_equal,
    apply_is_repeatable,
    hooks_work,
)
_FURTHER_LAWS = (
    notation_round_trips,
    other_moves_are_refused,
    equal_states_are_alike,
    history_can_be_dropped,
    nothing_is_lost,
    views_agree,
    views_leak_nothing,
    seed_replays_the_game,
    records_round_trip,
    processes_agree,
)


def laws_for(game: Template, users: Iterable[Law] = ()) -> list[Law]:
    """The shared laws, those of the game and its bases, and the user's."""
    return [*_BASIC_LAWS, *own_laws(game), *users, *_FURTHER_LAWS]
