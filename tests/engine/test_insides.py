"""The engine's shortcuts against the plain rules, and its two forms against each other."""

import pickle
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardgames.tak import Tak, from_tps
from boardgames.tak._movegen import MAX_MOVES
from boardgames.tak.engine._network import Accumulator
from boardgames.tak.engine._node import Node
from boardgames.tak.engine.searcher import Limits, Searcher
from boardgames.tak.engine.weights import shipped_network
from boardgames.tak.moves import write_code
from tests.engine.exhaustive import forces_road
from tests.interpreted import run_interpreted

NO_MOVE = 0xFFFF


def lively_game(size, seed):
    """States of a game with few walls, in which a road is passed up, so that threats pile up."""
    rng, state = Random(seed), Tak(size=size).start()
    while not state.is_terminal() and state.ply < 200:
        moves = state.legal_moves()
        weights = [{"flat": 4, "wall": 0.3}.get(move.piece, 1) for move in moves]
        tries = rng.choices(moves, weights, k=4)
        move = next((move for move in tries if not state.apply(move).is_terminal()), tries[0])
        yield state, move
        state = state.apply(move)


def node_at(state):
    node = Node(0)
    node.set_up(state._board, 0)
    return node


@pytest.mark.parametrize("size", range(3, 9))
def test_every_road_in_one_is_seen_and_no_other(size):
    by_spread = 0
    for seed in range(60 // size):
        for state, _ in lively_game(size, seed):
            code = node_at(state).road_move()
            assert (code != NO_MOVE) == forces_road(state, 1), state
            if code != NO_MOVE:
                assert state.apply(write_code(code)).outcome().winners == (state.player,)
                by_spread += code > 255
    assert by_spread


@pytest.mark.parametrize("size", range(4, 9))
def test_under_a_threat_every_defense_is_searched(size):
    searcher, spreads = Searcher(Tak(size=size), None, 1024), 0
    states = (state for seed in range(100) for state, _ in lively_game(size, seed))
    threatened = (s for s in states if node_at(s).find_threat() and not forces_road(s, 1))
    for state in islice(threatened, 40):
        (lines,) = searcher.deepen(state, Limits(depth=1), lines=MAX_MOVES)
        after = {move._code: state.apply(move) for move in state.legal_moves()}
        playable = {code: one for code, one in after.items() if not one.is_terminal()}
        defenses = {code for code, one in playable.items() if node_at(one).road_move() == NO_MOVE}
        assert defenses <= {line.codes[0] for line in lines}, state
        spreads += sum(code > 255 for code in defenses)
    assert spreads > 40


@given(st.sampled_from([5, 6]), st.integers())
def test_what_is_updated_move_by_move_equals_a_fresh_start(size, seed):
    network, node = shipped_network(size), node_at(Tak(size=size).start())
    network.start(node.acc, node.board)
    for state, move in lively_game(size, seed):
        fresh, acc = node_at(state), Accumulator()
        network.start(acc, fresh.board)
        assert (node.key, node.road_move()) == (fresh.key, fresh.road_move())
        score = network.evaluate(acc, fresh.board, fresh.info, 0, False)
        assert network.evaluate(node.acc, node.board, node.info, 0, False) == score
        node.find_threat()
        node.reserve(1)
        node.open()
        node.descend(move._code)
        network.update_acc(node.child.acc, node.child.board, node.acc, node.board, move._code)
        node = node.child


def findings(positions):
    from boardgames.tak.analysis import best_lines, find_tinue

    states = list(map(from_tps, positions))
    return [(best_lines(s, 2, nodes=500), find_tinue(s, max_plies=3, time=None)) for s in states]


def test_compiled_and_interpreted_agree(uncompiled):
    positions = [list(lively_game(size, 2))[: 4 * size][-2][0].tps() for size in (3, 5, 6, 8)]
    code = (
        "import pickle, sys; from tests.engine.test_insides import findings\n"
        f"sys.stdout.buffer.write(pickle.dumps(findings({positions})))"
    )
    assert pickle.loads(run_interpreted(uncompiled, code)) == findings(positions)
