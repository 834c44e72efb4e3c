"""Proof-number search over threats, against the depth-first prover, and in play."""

from itertools import chain

import pytest

import boardgames as bg
from boardgames.tak import COMPILED, from_tps
from boardgames.tak.engine._search import PROVEN
from boardgames.tak.engine._threats import ThreatSearch
from boardgames.tak.engine.forced_wins import ForcedWins
from boardgames.tak.engine.searcher import Limits, Searcher
from boardgames.tak.engine.tinue_solver import TinueSolver
from boardgames.tak.moves import write_code
from tests.benchmarks.tactics import positions, sees_the_win
from tests.engine.test_insides import lively_game
from tests.interpreted import run_interpreted

pytestmark = pytest.mark.skipif(not COMPILED, reason="it takes minutes interpreted")


def searched(state, steps=10**6, earlier=()):
    threats = ThreatSearch(int(2 * state.game.komi), state.game.no_progress or 0)
    threats.set_up(state._board, len(earlier), set(earlier))
    threats.run(steps)
    return threats


def empty_squares(state):
    board = state._board
    return sum(not board.cell(square) for square in range(64) if board.squares >> square & 1)


def test_it_agrees_with_the_depth_first_prover():
    games = [list(lively_game(size, seed))[4:60] for size in (4, 5, 6) for seed in range(5)]
    lengths = set()
    for state, _ in chain(*games, positions()[::3]):
        solver = TinueSolver(state, 12)
        if solver.winner(state, 1, 0):
            continue
        wins = searched(state, 200_000).wins()
        assert wins or not solver.winner(state, 5, 0), state
        # To the prover, an ending on flats is a defense even if it loses.
        room = min(*map(sum, map(state.reserve, (0, 1))), empty_squares(state))
        if wins and (plies := wins[0][2]) <= min(9, room):
            assert not solver.defense(state.apply(write_code(wins[0][1])), plies - 2, 0), state
            lengths.add(plies)
    assert lengths >= {3, 5, 7}


def test_a_search_can_be_continued():
    for state, _ in positions()[::10]:
        whole, in_parts = searched(state), searched(state, 0)
        while in_parts.run(10):
            assert not in_parts.wins()
        assert (in_parts.steps, in_parts.line()) == (whole.steps, whole.line())
        assert whole.line()


def test_a_draw_rule_or_a_repetition_is_a_defense():
    by_spread = 0
    for state, _ in positions()[::4]:
        if (first := searched(state).line()[0]) > 255:
            after = state.apply(write_code(first))
            drawish = from_tps(state.tps(), komi=state.game.komi, no_progress=1)
            assert after.is_terminal() or not searched(drawish).wins()
            if after._board.walls.bit_count() == state._board.walls.bit_count():
                assert first not in searched(state, earlier=[after._board.hash_key()]).line()[:1]
                by_spread += 1
    assert by_spread


def test_the_engine_sees_long_roads_and_plays_them_out():
    for state, _ in positions()[::8]:
        assert sees_the_win(state, 200_000), state
        players = ["engine:nodes=200000,table=4", "engine:nodes=5000"][:: -1 if state.player else 1]
        later = state
        while not later.is_terminal() and later.ply < state.ply + 41:
            later = later.apply(bg.best_move(later, players[later.player]))
        assert later.is_terminal()
        assert later.outcome().winners == (state.player,)


def test_refutations_let_a_shallow_search_see_a_long_loss():
    for state, _ in positions()[::8]:
        searcher = Searcher.with_shipped_network(state.game)
        attack, *_ = searched(state).line()
        threatened = state.apply(write_code(attack))
        for move in threatened.legal_moves():
            after = threatened.apply(move)
            if after.is_terminal() or TinueSolver(after, 4).winner(after, 1, 0):
                continue
            forced = ForcedWins(state.game, searcher.search)
            forced.set_up(threatened, 0, [])
            searcher.search.nodes = 10**6
            assert forced.refutes(move._code)
            assert not forced.refutes(move._code)
        *_, (best,) = searcher.deepen(threatened, Limits(depth=2))
        assert best.score < -PROVEN


def proofs():
    searches = [searched(state, 1500) for state, _ in positions()[::10]]
    return [(one.steps, one.line(), one.wins()) for one in searches]


def test_compiled_and_interpreted_agree(uncompiled):
    code = "from tests.engine.test_threats import proofs; print(proofs())"
    assert any(line for _, line, _ in proofs())
    assert run_interpreted(uncompiled, code).decode().strip() == str(proofs())
