"""What a seat knows."""

import pickle
from random import Random

import pytest

from boardgames.taki import Taki
from tests.taki.helpers import after, deal, deal116, legal


def test_a_seat_knows_its_hand_the_moves_the_discards_and_the_counts():
    view = after(deal("r5 g1 g3", "g4 b1", draw="y1"), "r5 draw").view(1)
    assert (view.seat, view.hand) == (1, ("y1", "g4", "b1"))
    assert [(seat, str(move)) for seat, move in view.moves] == [(0, "r5"), (1, "draw")]
    assert view.discards == ("r7", "r5")
    assert (view.counts, view.pile_size) == ((2, 3, 3), 112 - 10)


def test_a_seat_knows_whose_turn_and_which_direction_debt_and_run_are_in_force():
    state = after(deal("rdir g1 g3", "g4", "rtaki r+2 g5 g6"), "rdir rtaki r+2")
    assert state.view(0).run.color == "r"
    view = after(state, "close").view(0)
    assert (view.player, view.direction, view.debt, view.run) == (1, -1, 2, None)


def test_a_seat_knows_the_scores():
    assert after(deal("r5", "g4", "g9"), "r5").view(2).points() == (-100, 4, 9)


def test_only_the_seat_to_move_has_moves():
    state = deal("r5 g1 g3", "r1 r3 r4")
    assert [legal(state.view(seat)) for seat in (0, 1, None)] == [{"r5"}, set(), set()]


def test_a_spectator_sees_no_hand():
    assert deal("r5", "g1", "g3").view(None).hand == ()
    assert deal("r5", "g1", "g3").view(None) == deal("b1", "king", "y4").view(None)


def test_a_seat_never_knows_another_hand_the_order_of_the_pile_or_the_seed():
    one = after(deal("r5 g1 g3", "g4 g6", draw="b1", seed=1), "r5 draw")
    other = after(deal("r5 g1 g3", "y4 b6", draw="king", seed=2), "r5 draw")
    assert one.view(0) == other.view(0)
    assert one.view(1) != other.view(1)


def test_a_view_holds_no_hidden_card_and_no_seed_anywhere_inside():
    seed = 987_654_321
    state = deal("r5", "gstop", draw="bdir", seed=seed)
    for secret in (b"gstop", b"bdir", seed.to_bytes(4, "little")):
        assert secret in pickle.dumps(state)
        assert secret not in pickle.dumps(state.view(0))


@pytest.mark.parametrize("moves", ["+3", "+3 pass", "+3 pass pass"])
def test_asking_about_a_plus_three_tells_nothing(moves):
    armed, unarmed = deal116("+3 g1 g3", "breaker g4"), deal116("+3 g1 g3", "g5 g4")
    assert after(armed, moves).view(0) == after(unarmed, moves).view(0)


def test_samples_vary_the_other_hands_the_pile_and_the_later_deals():
    view = deal("r5").view(0)
    one, other = view.sample(Random(1)), view.sample(Random(2))
    assert one.hands[1:] != other.hands[1:]
    assert one.pile != other.pile
    assert after(one, "r5").hands != after(other, "r5").hands


def test_the_unseen_cards_are_the_other_hands_and_the_pile():
    state = Taki(seats=2).start(seed=3)
    assert sorted(state.view(0).unseen()) == sorted(state.hands[1] + state.pile)
