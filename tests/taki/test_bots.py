from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardgames as bg
from boardgames.arena import match
from boardgames.players import MCTSPlayer
from boardgames.taki import Taki
from boardgames.taki.bots import HeuristicPlayer, PlannerPlayer
from boardgames.taki.bots.features import shipped_weights
from boardgames.testing import states, variants

BOTS = [HeuristicPlayer(), PlannerPlayer()]
MANY = "y1 y3 y4 y5 y6 y7"


def turn(bot, hand, other=MANY, top="r7"):
    state, moves = Taki(seats=2).arrange([hand.split(), other.split()], top), []
    while state.player == 0 and state.round == 1:
        moves.append(bot.choose(state.view(0)))
        state = state.apply(moves[-1])
    return " ".join(map(str, moves))


@pytest.mark.parametrize("bot", BOTS, ids=lambda bot: bot.name)
class TestSense:
    def test_it_calls_the_last_card(self, bot):
        assert turn(bot, "r1 g3") == "r1!"

    def test_it_ends_a_run_on_the_attack(self, bot):
        moves = turn(bot, "r+2 r1 rtaki g3 b4", other="y1").split()
        assert (moves[0], moves[-2:]) == ("rtaki", ["r+2", "close"])

    def test_it_saves_colorless_cards(self, bot):
        assert turn(bot, "r1 g3 b4 color wild") == "r1"

    def test_it_attacks_a_near_winner(self, bot):
        assert turn(bot, "r1 r+2 g3 b4", other="y1") == "r+2"

    def test_it_swaps_a_large_hand_for_a_small_one(self, bot):
        assert turn(bot, "r1 g3 g5 g8 b4 b6 b9 y8 wild", other="y1").startswith("wild")

    def test_it_refuses_another_game(self, bot):
        with pytest.raises(bg.OptionError, match="needs Taki"):
            bot.choose(bg.load("achi").start())


def test_the_planner_finds_a_win_that_takes_the_whole_turn():
    hand = "king super b1 b3 b4"
    assert turn(HeuristicPlayer(), hand).endswith("close")
    moves = turn(PlannerPlayer(), hand).replace("!", "").split()
    assert sorted(moves) == ["b1", "b3", "b4", "king", "super:b"]


@pytest.mark.parametrize("bot", [*BOTS, MCTSPlayer(iterations=8)], ids=lambda bot: bot.name)
@given(data=st.data())
def test_moves_are_legal_and_hidden_cards_do_not_change_them(bot, data):
    state = data.draw(states(data.draw(variants(Taki))))
    if not state.is_terminal():
        other = state.view(state.player).sample(Random(1))
        move = bot.choose(state.view(state.player))
        assert move in state.legal_moves()
        assert bot.choose(other.view(state.player)) == move


def test_the_planner_beats_random():
    result = match(Taki(seats=2, rounds=1), ["planner", "random"], games=100, seed=1)
    assert result.players[0].score.low > 0.5


def test_fitting_learns_that_fewer_cards_are_better():
    pytest.importorskip("numpy")
    from boardgames.taki.bots.fitting import fitted_weights

    weights = fitted_weights(2, games=(150,))
    assert weights["nearest rival 1"] < weights["nearest rival 8"]
    assert weights.keys() <= shipped_weights("two seats").keys()
