"""Dealing, matching, drawing and going out."""

import pytest

from boardgames.taki import Taki
from tests.taki.helpers import (
    after,
    counts,
    deal,
    deal116,
    deal_holding,
    holds,
    in_force,
    legal,
    with_pile_of,
)


@pytest.mark.parametrize(("seats", "size"), [(2, 1), (4, 8), (10, 10), (2, 51)])
def test_each_seat_is_dealt_a_hand_and_one_card_is_turned_up(seats, size):
    state = Taki(seats=seats, hand_size=size).start(seed=1)
    assert counts(state) == (size,) * seats
    assert len(state.discards) == 1
    assert len(state.pile) == 112 - seats * size - 1


@pytest.mark.parametrize("top", ["r+2", "rstop", "rdir", "r+", "rtaki"])
def test_the_action_of_the_leading_card_is_ignored(top):
    state = deal("r3 r4 g1", top=top)
    assert (state.player, legal(state)) == (0, {"r3", "r4"})
    state = after(state, "r3")
    assert (state.player, counts(state), state.run) == (1, (2, 3, 3), None)


def test_a_colorless_leading_card_goes_under_the_pile_and_the_next_is_turned():
    # Whatever the size of the hands, a seed shuffles the deck in one way. So the pile of a game
    # with smaller hands shows which cards this game turns up.
    turned_under = 0
    for seed in range(60):
        smaller = Taki(seats=2, hand_size=1).start(seed=seed)
        if smaller.pile[-1].color is None:
            continue
        first, second, *rest = smaller.pile[1:]
        if first.color is None and second.color is not None:
            state = Taki(seats=2, hand_size=2).start(seed=seed)
            assert (state.top, state.pile) == (second, (*rest, first))
            turned_under += 1
    assert turned_under


def test_seat_0_starts_the_first_round_and_the_next_seat_each_later_one():
    state, starters = Taki(seats=3, hand_size=1, rounds=5).start(seed=2), {}
    while not state.is_terminal():
        starters.setdefault(state.round, state.player)
        state = state.apply(state.legal_moves()[0])
    assert starters == {1: 0, 2: 1, 3: 2, 4: 0, 5: 1}


def test_play_goes_up_the_seats():
    state = after(deal("r1 g1 g3", "r3 g4 g5", "r4 g6 g7"), "r1 r3 r4")
    assert [seat for seat, _ in state.moves] == [0, 1, 2]
    assert state.player == 0


def test_you_play_a_card_of_the_color_or_the_face_in_force_or_a_colorless_one():
    assert legal(deal("r1 g7 king g1 bstop")) == {"r1", "g7", "king"}


@pytest.mark.parametrize("face", ["+2", "stop", "dir", "+", "taki"])
def test_action_cards_match_by_face_too(face):
    assert legal(deal("g+2 gstop gdir g+ gtaki", top=f"r{face}")) == {f"g{face}"}


def test_a_played_card_sets_the_color_and_the_face():
    state = after(deal("g7 g1 g3", "g4 b7 r1"), "g7")
    assert state.discards == ("r7", "g7")
    assert legal(state) == {"g4", "b7"}


def test_with_nothing_to_play_you_draw_one_which_ends_the_turn_even_if_it_fits():
    state = deal("g1 g3", draw="r5")
    assert legal(state) == {"draw"}
    state = after(state, "draw")
    assert holds(state, 0, "g1 g3 r5")
    assert (state.player, in_force(state)) == (1, ("r", "7"))


@pytest.mark.parametrize(("free_draw", "moves"), [(False, {"r1"}), (True, {"r1", "draw"})])
def test_only_with_free_draw_may_you_draw_although_you_could_play(free_draw, moves):
    assert legal(deal("r1 g1 g3", free_draw=free_draw)) == moves


def test_a_free_draw_needs_a_card_in_the_pile_or_under_the_top_discard():
    state = with_pile_of(0, deal("r1 g1 g3", "r3 g4 g5", free_draw=True))
    assert legal(state) == {"r1"}
    assert legal(after(state, "r1")) == {"r3", "draw"}


def test_an_empty_pile_is_made_anew_from_the_discards_except_the_top_one():
    state = after(with_pile_of(0, deal("rtaki r1 r3 g1 g3")), "rtaki r1 r3 close")
    assert state.pile == ()
    state = after(state, "draw")
    assert state.discards == ("r3",)
    assert len(state.pile) == 2
    assert sorted(state.hands[1] + state.pile) == ["b8", "r1", "r7", "rtaki", "y8", "y9"]


def test_the_new_pile_is_shuffled():
    starts = [with_pile_of(0, deal("rtaki r1 r3 r4 g1 g3", seed=seed)) for seed in range(5)]
    assert len({after(start, "rtaki r1 r3 r4 close draw").pile for start in starts}) > 1


def test_the_discards_stay_until_a_card_must_be_drawn_from_the_empty_pile():
    state = after(with_pile_of(1, deal("r1 g1 g3")), "r1 draw")
    assert (state.pile, state.discards) == ((), ("r7", "r1"))


def test_the_old_pile_is_drawn_before_the_new_one():
    state = after(with_pile_of(1, deal("rtaki r1 r+2 g1 g3", draw="b1")), "rtaki r1 r+2 close draw")
    assert "b1" in state.hands[1]
    assert (len(state.hands[1]), len(state.pile)) == (5, 2)


def test_with_nothing_to_play_draw_is_legal_even_if_it_yields_nothing():
    state = after(with_pile_of(0, deal("g1 g3")), "draw")
    assert holds(state, 0, "g1 g3")
    assert state.player == 1


def test_a_shortfall_on_a_debt_is_forgiven():
    state = after(with_pile_of(0, deal("r+2 g1 g3", "g+2 g4 g5")), "r+2 draw")
    assert holds(state, 1, "g+2 g4 g5 r7")
    assert (state.player, state.debt) == (2, 0)


@pytest.mark.parametrize(("moves", "order"), [("r4 r+ r3", (2, 0, 1)), ("rdir r+ r3", (1, 0, 2))])
def test_several_seats_draw_all_at_once_in_the_direction_of_play_the_player_last(moves, order):
    batches = ["b1 b3 b4", "b5 b6 b7", "y1 y3 y4"]
    hands = "r4 rdir g1 g3", "r+ r3 g4 g5", "r+ r3 g6 g7"
    state = after(deal(*hands, draw=" ".join(batches), plus_three="everyone"), moves)
    for seat, batch in zip(order, batches, strict=True):
        assert set(batch.split()) <= set(state.hands[seat])


@pytest.mark.parametrize(
    "move",
    ["r5", "r+2", "rstop", "rdir", "rtaki", "color:g", "super:g", "king", "wild:left", "+3"],
)
def test_the_round_ends_the_moment_a_hand_is_empty_and_the_last_card_does_not_act(move):
    card = move.partition(":")[0]
    start = deal_holding(card, card, rounds=1)
    state = after(start, move)
    assert state.scores() == (1, 0, 0)
    assert state.hands == ((), *start.hands[1:])
    assert state.legal_moves() == ()


def test_a_last_3_on_a_plus_makes_nobody_draw():
    state = after(deal("r+ r3", rounds=1), "r+! r3")
    assert counts(state) == (0, 3, 3)


def test_the_last_card_is_written_as_usual():
    assert legal(deal("color")) == {"color:r", "color:y", "color:g", "color:b"}


def test_a_plus_cannot_finish_so_its_player_draws_and_the_turn_passes():
    state = after(deal("r+", draw="r5"), "r+")
    assert (state.player, legal(state)) == (0, {"draw"})
    state = after(state, "draw")
    assert holds(state, 0, "r5")
    assert (state.player, state.round) == (1, 1)


def test_a_breaker_on_your_own_turn_cannot_finish():
    state = after(deal116("breaker", draw="g1 g3 g4"), "breaker")
    assert holds(state, 0, "g1 g3 g4")
    assert (state.player, state.is_terminal()) == (1, False)


def test_a_new_round_starts_afresh():
    state = after(deal("rdir g1 g3", "g+2", "r+2 g4 g5", hand_size=5), "rdir r+2 g+2")
    assert (state.round, state.player, state.direction, state.debt) == (2, 1, 1, 0)
    assert (counts(state), len(state.discards)) == ((5, 5, 5), 1)
