"""The last-card call, and the four cards for leaving it out."""

import pytest

from tests.taki.helpers import after, counts, deal, deal116, holds, legal


def test_a_play_that_leaves_one_card_exists_with_and_without_the_call():
    assert legal(deal("r5 king")) == {"r5", "r5!", "king", "king!"}
    assert legal(deal("color g1")) == {f"color:{c}{call}" for c in "rygb" for call in ("", "!")}


@pytest.mark.parametrize("hand", ["r5", "r5 g1 g3"])
def test_no_other_play_has_the_call(hand):
    assert legal(deal(hand)) == {"r5"}


def test_with_the_call_you_keep_your_one_card():
    assert counts(after(deal("r5 g1"), "r5!")) == (1, 3, 3)


def test_without_the_call_you_draw_four():
    state = after(deal("r5 g1", draw="b1 b3 b4 b5"), "r5")
    assert holds(state, 0, "g1 b1 b3 b4 b5")
    assert state.player == 1


@pytest.mark.parametrize(
    ("card", "rest"), [("king", "pass"), ("rtaki", "leave"), ("+3", "pass pass")]
)
@pytest.mark.parametrize(("call", "held"), [("", 5), ("!", 1)])
def test_the_four_are_drawn_only_when_the_turn_ends(card, rest, call, held):
    state = after(deal116(f"{card} g1"), card + call)
    assert len(state.hands[0]) == 1
    assert len(after(state, rest).hands[0]) == held


@pytest.mark.parametrize(("call", "held"), [("", 5), ("!", 1)])
def test_in_a_run_the_call_goes_with_the_card_and_not_with_close(call, held):
    state = after(deal("rtaki r5 g1"), f"rtaki r5{call}")
    assert legal(state) == {"close", "leave"}
    assert len(after(state, "close").hands[0]) == held


def test_a_stop_ends_the_turn_even_when_the_next_turn_is_your_own():
    state = after(deal("rstop r5", seats=2), "rstop")
    assert (state.player, counts(state)) == (0, (5, 3))


@pytest.mark.parametrize("first", ["r+", "king", "rtaki"])
def test_going_out_in_the_same_turn_needs_no_call(first):
    assert after(deal(f"{first} r5", rounds=1), f"{first} r5").scores() == (1, 0, 0)


def test_there_is_no_penalty_if_you_hold_more_than_that_card_when_the_turn_ends():
    assert counts(after(deal("r+ g1"), "r+ draw")) == (2, 3, 3)
    assert counts(after(deal("r+ r3 g1", plus_three="everyone"), "r+ r3")) == (4, 6, 6)
    assert counts(after(deal116("+3 g1", "breaker g3 g4"), "+3 breaker")) == (4, 2, 3)


def test_there_is_no_penalty_if_the_one_card_is_a_newly_drawn_one():
    assert counts(after(deal("r+ r+"), "r+ r+ draw")) == (1, 3, 3)


def test_a_missed_call_is_not_held_against_the_next_seat():
    state = after(deal("king g1", "r1 g3"), "king pass r1!")
    assert counts(state) == (5, 1, 3)


@pytest.mark.parametrize(
    ("dealer", "hand", "moves"), [(deal, "r+ r3 g1", "r+ r3"), (deal116, "+3 g1", "+3 pass")]
)
def test_the_four_are_drawn_after_all_other_draws(dealer, hand, moves):
    state = after(dealer(hand, "g4", seats=2, draw="y1 y3 y4 b1 b3 b4 b5"), moves)
    assert holds(state, 1, "g4 y1 y3 y4")
    assert holds(state, 0, "g1 b1 b3 b4 b5")


def test_there_is_no_call_under_auto():
    state = deal("r5 g1", last_card="auto")
    assert legal(state) == {"r5"}
    assert counts(after(state, "r5")) == (1, 3, 3)


def test_there_is_no_call_on_a_wild():
    state = deal("wild g1", "g3", "g4")
    assert legal(state) == {"wild:left", "wild:right"}
    assert counts(after(state, "wild:left")) == (1, 1, 1)


def test_there_is_no_call_on_a_breaker_played_on_your_own_turn():
    state = deal116("breaker g1")
    assert legal(state) == {"breaker", "draw"}
    assert counts(after(state, "breaker")) == (4, 3, 3)


def test_an_answering_breaker_has_the_call():
    state = after(deal116("+3 g1 g3", "breaker g4"), "+3")
    assert legal(state) == {"breaker", "breaker!", "pass"}
    assert counts(after(state, "breaker!")) == (5, 1, 3)


def test_the_four_of_an_answering_breaker_are_drawn_straight_after_the_three():
    state = deal116("+3 g1 g3", "breaker g4", draw="y1 y3 y4 b1 b3 b4 b5")
    state = after(state, "+3 breaker")
    assert holds(state, 0, "g1 g3 y1 y3 y4")
    assert holds(state, 1, "g4 b1 b3 b4 b5")
