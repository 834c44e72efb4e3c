import os
import subprocess
import sys
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardgames as bg
from boardgames.players import MinimaxPlayer, RandomPlayer, alphabeta
from boardgames.tak import Tak, from_tps
from boardgames.taki import Taki
from boardgames.tapatan import Achi, Tapatan
from tests.games import Graph, Nim

FIRST_WINS, SECOND_WINS, DRAW = (None, (1, 0)), (None, (0, 1)), (None, (0.5, 0.5))


def choice(nodes, **settings):
    return MinimaxPlayer(**settings).choose(Graph(nodes).start())


def test_takes_the_quickest_win():
    assert choice(((0, (1, 3, 2)), (1, (2,)), (0, (3,)), FIRST_WINS)) == 3


def test_takes_the_slowest_loss():
    assert choice(((0, (2, 1, 3)), (1, (2,)), (0, (3,)), SECOND_WINS)) == 1


def test_a_repeated_turn_is_not_the_opponents():
    assert choice(((0, (1, 2)), (1, (3, 4)), (0, (3, 4)), FIRST_WINS, SECOND_WINS)) == 2


def test_goes_round_a_cycle_rather_than_lose():
    assert choice(((0, (2, 1)), (1, (0,)), SECOND_WINS)) == 1


def test_with_three_seats_each_plays_for_itself():
    ends = (None, (0.5, 0.5, 0)), (None, (0, 0, 1)), (None, (0.2, 0, 0.8))
    assert choice(((0, (1, 4)), (1, (2, 3)), *ends)) == 1


@st.composite
def acyclic_games(draw):
    size = draw(st.integers(2, 14))
    inner = [
        (
            draw(st.integers(0, 1)),
            tuple(draw(st.sets(st.integers(node + 1, size + 2), min_size=1, max_size=3))),
        )
        for node in range(size)
    ]
    return Graph((*inner, FIRST_WINS, SECOND_WINS, DRAW))


def plain_minimax(state):
    """Positive if seat 0 wins, and larger the sooner."""
    if state.is_terminal():
        return 100 * (state.scores()[0] - state.scores()[1])
    values = [plain_minimax(state.apply(move)) for move in state.legal_moves()]
    best = min(values) if state.player else max(values)
    return best - (best > 0) + (best < 0)


@settings(max_examples=300)
@given(acyclic_games())
def test_pruning_and_the_table_never_change_the_result(game):
    state = game.start()
    values = {move: plain_minimax(state.apply(move)) for move in state.legal_moves()}
    best = (min if state.player else max)(values.values())
    assert values[MinimaxPlayer(depth=20).choose(state)] == best


@pytest.mark.parametrize("stones", [5, 10, 15, 23])
def test_a_game_without_an_evaluation_is_played_well(stones):
    assert MinimaxPlayer().choose(Nim(stones=stones).start()) == stones % 4


def test_a_full_table_changes_nothing(monkeypatch):
    monkeypatch.setattr(alphabeta, "TABLE_SIZE", 5)
    search = alphabeta.Search(2, lambda: False)
    assert search.is_won(search.score_move(Nim(stones=13).start(), 1, 13, None))
    assert len(search.table) <= 5


@pytest.mark.parametrize("game", [Tapatan(), Achi()], ids=repr)
def test_the_default_settings_win_against_any_defense(game):
    @cache
    def wins(state):
        if state.is_terminal():
            return state.outcome().winners == (0,)
        moves = state.legal_moves() if state.player else [MinimaxPlayer().choose(state)]
        return all(wins(state.apply(move)) for move in moves)

    assert wins(game.start())


def test_makes_and_blocks_a_road():
    player = MinimaxPlayer(depth=2)
    assert str(player.choose(from_tps("x4/2,2,x2/x4/1,1,1,x 1 4"))) == "d1"
    blocked = from_tps("x4/2,2,x2/x4/1,1,1,x 2 3")
    assert player.choose(blocked).square == "d1"


def test_sheds_a_taki_hand_that_can_be_shed_at_once():
    game = Taki(seats=2, rounds=1, last_card="auto")
    start = game.arrange([["r1", "rtaki", "r9"], ["g3", "g4"]], "r7")
    record = bg.play(game, [MinimaxPlayer(), RandomPlayer()], start=start, seed=1)
    assert (len(record.moves), record.outcome.winners) == (3, (0,))


@pytest.mark.parametrize("limit", ["time", "clock"])
def test_each_limit_ends_a_search_that_would_never_finish(limit):
    context = bg.Context(Random(1), clock=0.5 if limit == "clock" else None)
    player = MinimaxPlayer(depth=50, time=0.02 if limit == "time" else None)
    state = Tak(size=8).start()
    assert player.choose(state, context) in state.legal_moves()


def test_seed_and_depth_fix_the_result_in_any_process():
    code = """
import boardgames as bg
from boardgames.players import MinimaxPlayer
for game in map(bg.load, bg.games()):
    print(*bg.play(game, [MinimaxPlayer(depth=2)] * game.seats, seed=5, max_moves=20).moves)
"""
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    }
    assert len(outputs) == 1


@pytest.mark.parametrize("player", [MinimaxPlayer(), RandomPlayer()], ids=repr)
def test_a_view_without_moves_is_refused(player):
    with pytest.raises(bg.BoardGamesError, match="no move to choose"):
        player.choose(Nim().start().view(1))
