"""Scoring by points, and the pyramid."""

from functools import partial

import pytest

import boardgames as bg
from boardgames.taki import Taki
from tests.taki.helpers import after, counts, deal, deal116, deal_holding, holds, legal

ACTIONS = ["+2", "stop", "dir", "+", "taki", "color", "super", "king", "wild", "+3", "breaker"]
pyramid = partial(deal, scoring="pyramid")

# Points


def test_the_winner_scores_minus_100_and_the_others_add_their_numbers_at_face_value():
    state = deal("r5", "g1 g3 g4 g5", "b6 b7 b8 b9")
    assert state.points() == (0, 0, 0)
    assert after(state, "r5").points() == (-100, 13, 30)


@pytest.mark.parametrize("face", ACTIONS)
def test_an_action_card_costs_10_or_what_card_points_says(face):
    card = f"g{face}" if face in ACTIONS[:5] else face
    for table, cost in [({}, 10), ({face: 35}, 35), ({face: 0}, 0)]:
        state = deal_holding(card, "r5", f"{card} {card}", card_points=table)
        assert after(state, "r5").points()[1] == 2 * cost


def test_cards_that_card_points_leaves_out_still_cost_10():
    assert after(deal("r5", "king gstop", card_points={"king": 50}), "r5").points()[1] == 60


def test_the_winners_call_does_not_annul_the_points_of_the_others():
    assert after(deal("r+ r5", "g4", "g9"), "r+! r5").points() == (-100, 4, 9)


def test_the_game_goes_on_until_the_last_round():
    state = after(deal("r5", rounds=2), "r5")
    assert (state.round, state.outcome()) == (2, None)
    with pytest.raises(bg.BoardGamesError, match="not over"):
        state.scores()


def test_after_the_last_round_the_outcome_has_the_totals():
    outcome = after(deal("r5", "g4", "g9", rounds=1), "r5").outcome()
    assert outcome == bg.Outcome((1, 0, 0), "points", (-100, 4, 9))


def two_rounds(first_loss):
    """Seat 0 wins a round that costs seat 1 this much. Seat 1 then wins one that costs 10."""
    for seed in range(200):
        options = {"seats": 2, "rounds": 2, "hand_size": 1, "seed": seed}
        state = after(deal("r5", "king", card_points={"king": first_loss}, **options), "r5")
        (kept,), move = state.hands[0], state.legal_moves()[0]
        if kept.face in ("stop", "dir", "taki") and state.apply(move).is_terminal():
            return state.apply(move)
    raise AssertionError("no seed deals such a second round")


@pytest.mark.parametrize(("first_loss", "scores"), [(11, (1, 0)), (9, (0, 1)), (10, (0.5, 0.5))])
def test_the_lowest_total_over_the_rounds_wins_and_ties_share(first_loss, scores):
    state = two_rounds(first_loss)
    assert state.points() == (-100 + 10, first_loss - 100)
    assert state.scores() == scores


# Pyramid


def test_whoever_empties_a_hand_draws_one_a_card_smaller_than_their_previous_deal():
    state = after(pyramid("rtaki r1 r3", draw="r+ r4 g1"), "rtaki r1! r3")
    assert holds(state, 0, "r+ r4")
    state = after(state, "draw draw r+! r4")
    assert len(state.hands[0]) == 1
    assert not state.is_terminal()


def test_the_pyramid_is_one_long_round_without_points():
    start = pyramid("r+ r5")
    state = after(start, "r+! r5")
    assert (state.round, state.points()) == (1, (0, 0, 0))
    assert (state.hands[1:], state.discards) == (start.hands[1:], ("r7", "r+", "r5"))


def test_the_new_hand_goes_by_the_deal_and_not_by_the_cards_drawn_since():
    state = after(pyramid("rtaki r1", draw="r3 g1 g3", free_draw=True), "draw draw draw")
    assert len(after(state, "rtaki r1! r3").hands[0]) == 1


def test_each_seat_has_its_own_deals_which_a_wild_does_not_move():
    state = after(pyramid("wild r5", "g1 g3 g4 g5"), "wild:left r5")
    assert len(state.hands[1]) == 3


def test_a_dealt_pyramid_starts_from_the_hand_size():
    assert Taki(scoring="pyramid", hand_size=5).start(seed=1).deals == (5, 5, 5, 5)


@pytest.mark.parametrize(
    ("last", "player", "debt"), [("r5", 1, 0), ("r+2", 1, 2), ("rstop", 2, 0), ("rdir", 3, 0)]
)
def test_after_the_new_hand_any_run_closes_and_the_last_card_acts(last, player, debt):
    state = after(pyramid(f"rtaki {last}", seats=4), f"rtaki! {last}")
    assert (state.player, state.debt, state.run) == (player, debt, None)
    assert len(state.hands[0]) == 1


@pytest.mark.parametrize(("last", "moves"), [("r+", {"r5"}), ("king", {"r5", "pass"})])
def test_plus_and_king_go_again_with_the_new_hand(last, moves):
    state = after(pyramid(f"king {last}", draw="r5"), f"king! {last}")
    assert (state.player, legal(state)) == (0, moves)


def test_a_wild_moves_the_new_hand():
    state = after(pyramid("king wild", "g3", "g4", draw="g1"), "king! wild:left")
    assert state.hands == (("g4",), ("g1",), ("g3",))


@pytest.mark.parametrize("move", ["rtaki", "super:r"])
def test_a_taki_that_finishes_a_hand_opens_nothing(move):
    state = after(pyramid(f"king {move.partition(':')[0]}"), f"king! {move}")
    assert (state.player, state.run, state.color) == (1, None, "r")


def test_a_3_on_a_plus_that_finishes_a_hand_acts_after_the_new_hand_is_drawn():
    state = after(pyramid("r+ r3", draw="g1"), "r+! r3")
    assert holds(state, 0, "g1")
    assert counts(state) == (1, 6, 6)


def test_a_new_hand_of_one_card_needs_no_call():
    assert counts(after(pyramid("r+ r5"), "r+ r5")) == (1, 3, 3)


def test_an_answering_breaker_finishes_a_hand_and_then_acts():
    state = deal116("r1 +3 g1 g3", "r3 breaker", seats=2, scoring="pyramid", draw="b1 y1 y3 y4")
    state = after(state, "r1 r3! +3 breaker")
    assert holds(state, 1, "b1")
    assert holds(state, 0, "g1 g3 y1 y3 y4")


def test_a_breaker_on_your_own_turn_finishes_no_hand():
    state = after(deal116("r+ breaker", scoring="pyramid"), "r+! breaker")
    assert (counts(state), state.deals[0]) == ((3, 3, 3), 2)


def test_emptying_the_hand_after_your_deal_of_one_card_wins():
    state = after(pyramid("king king", draw="g1"), "king! king g1")
    assert state.outcome() == bg.Outcome((1, 0, 0), "pyramid")


def test_an_arranged_hand_counts_as_the_seats_first_deal():
    assert after(pyramid("r5", hand_size=8), "r5").scores() == (1, 0, 0)


def test_a_plus_does_not_finish_the_last_hand():
    state = after(pyramid("r+", draw="r5 g1 g3"), "r+")
    assert legal(state) == {"draw"}
    assert after(state, "draw draw draw r5").scores() == (1, 0, 0)
