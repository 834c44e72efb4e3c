"""The compiled core and the same source, interpreted, are one implementation."""

import os
import pickle

import pytest

from boardgames.tak import COMPILED, _board, _evaluation, _movegen
from tests.interpreted import run_interpreted
from tests.tak.transcript import describe, perft_counts, seeded_states

needs_both = pytest.mark.skipif(not COMPILED, reason="there is no compiled core to compare with")

REPORT = """
import pickle, sys
from tests.tak.transcript import describe, moves_under_threads, perft_counts, seeded_states

states, received = seeded_states(), pickle.load(sys.stdin.buffer)
report = {
    "states": states,
    "descriptions": [describe(state) for state in states],
    "perft": perft_counts(),
    "threaded": moves_under_threads(states),
    "received": [theirs == ours and hash(theirs) == hash(ours)
                 for theirs, ours in zip(received, states, strict=True)],
}
pickle.dump(report, sys.stdout.buffer)
"""


@pytest.fixture(scope="module")
def states():
    return seeded_states()


@pytest.fixture(scope="module")
def interpreted(uncompiled, states):
    return pickle.loads(run_interpreted(uncompiled, REPORT, pickle.dumps(states)))


@pytest.mark.skipif(
    not os.environ.get("BOARDGAMES_REQUIRE_COMPILED"),
    reason="BOARDGAMES_REQUIRE_COMPILED is not set",
)
def test_the_core_is_compiled():
    assert COMPILED


def test_all_of_the_core_is_compiled_or_none():
    forms = {not module.__file__.endswith(".py") for module in (_board, _evaluation, _movegen)}
    assert forms == {COMPILED}


@needs_both
def test_seeded_games_are_the_same(states, interpreted):
    assert len(states) > 300
    for state, description in zip(states, interpreted["descriptions"], strict=True):
        assert describe(state) == description


@needs_both
def test_perft_is_the_same(interpreted):
    assert perft_counts() == interpreted["perft"]


@needs_both
def test_an_interpreted_pickle_opens_compiled(states, interpreted):
    assert interpreted["states"] == states
    assert list(map(describe, interpreted["states"])) == list(map(describe, states))


@needs_both
def test_a_compiled_pickle_opens_interpreted(states, interpreted):
    assert interpreted["received"] == [True] * len(states)


def test_interpreted_move_lists_are_right_under_threads(states, interpreted):
    assert interpreted["threaded"] == [state.legal_moves() for state in states]
