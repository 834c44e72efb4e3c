"""The laws about playing a game again: from its seed, from a file, and in another process."""

import sys
from typing import Any

from boardgames.core.configurable import own_values, signature
from boardgames.core.protocol import Game
from boardgames.options.building import games_within, layers_of
from boardgames.records.formats import loads, record_text
from boardgames.records.json_format import JSON
from boardgames.records.record import REPLAYED, Record
from boardgames.records.source import RecordError
from boardgames.testing.contrast import contrast_moves, contrast_values, inherits, require_equal
from boardgames.testing.hash_seeds import replay
from boardgames.testing.trace import Skip, Trace, law, require


@law("once")
def seed_replays_the_game(trace: Trace) -> None:
    """The same seed and moves give the same states. Without chance, the seed does not matter."""
    game = trace.game
    if not game.has_chance:
        same = game.start(trace.seed + 1) == game.start(trace.seed)
        require(same, "the start varies, so the game must set has_chance and deal from the seed")
    state = game.start(trace.seed)
    require_equal(trace.states[0], state, "the same seed gave two different starts")
    for move, expected in zip(trace.moves, trace.states[1:], strict=True):
        state = state.apply(move)
        require_equal(expected, state, f"in a second game, {move} gave another state")


@law("once")
def records_round_trip(trace: Trace) -> Skip | None:
    """A game can be saved as a JSON record, which reads back with the same options and state."""
    game = trace.game
    if not all(map(_has_only_fields, games_within(game))):
        return Skip("the game cannot be saved: its options are not attrs fields", warns=True)
    record = Record(
        start=trace.states[0],
        players=("",) * game.seats,
        moves=trace.moves,
        state=trace.state,
        outcome=trace.state.outcome(),
        seed=trace.seed,
        _origin=REPLAYED,
    )
    try:
        text = record_text(record, JSON)
    except RecordError as error:  # A refusal loses nothing, and the game can still be played.
        return Skip(f"the game cannot be saved: {error.reason}", warns=True)
    unnamed = [one for one in games_within(game) if not _has_a_name(one)]
    if any(one not in layers_of(game) for one in unnamed):
        return Skip("a game among its options is not defined at the top level of a module")
    try:
        read = loads(text, game=game if unnamed else None)
    except RecordError as error:
        raise AssertionError(f"the saved game cannot be read: {error}") from error
    names = "the game that was played", "the one that was read"
    require_equal(game, read.game, "the saved game reads back with other rules", names)
    require_equal(trace.state, read.state, "the saved game reads back in another state", names)
    return None


def _has_only_fields(game: Game[Any]) -> bool:
    """Whether all that its constructor takes are attrs fields, which is what a record holds."""
    cls = type(game)
    return inherits(game, "__init__") or signature(cls.__init__).parameters.keys() <= {
        "self",
        *own_values(game),
    }


def _has_a_name(game: Game[Any]) -> bool:
    """Whether a reader finds its class without being given it."""
    cls = type(game)
    return getattr(sys.modules.get(cls.__module__), cls.__qualname__, None) is cls


@law("once")
def processes_agree(trace: Trace) -> Skip | None:
    """Other processes, with other hash seeds, list the same moves in the same order."""
    game, notations = trace.game, list(map(str, trace.moves))
    ours, names = replay(game, trace.seed, notations), ("this process", "the other")
    for transcript in trace.checker.transcripts(game, trace.seed, notations):
        for here, there in zip(ours, transcript, strict=False):
            if here == there:
                continue
            moves = here["moves"], there["moves"]
            reordered = moves[0] != moves[1] and sorted(moves[0]) == sorted(moves[1])
            what = "lists the moves in another order" if reordered else "plays another game"
            how = contrast_moves(*moves, names) or contrast_values(here, there, names)
            raise AssertionError(f"another process {what}: {how}. Does it use a set, or hash()?")
    reason = trace.checker.skip_reason
    return None if reason is None else Skip(reason, warns=True)
