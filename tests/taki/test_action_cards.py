"""Each action card, outside a run."""

import pytest

from tests.taki.helpers import after, counts, deal, deal116, holds, in_force, legal

# Stop, Change Direction and Color


@pytest.mark.parametrize(("seats", "player"), [(2, 0), (3, 2), (4, 2)])
def test_stop_ends_the_turn_and_skips_the_next_seat(seats, player):
    assert after(deal("rstop g1 g3", seats=seats), "rstop").player == player


def test_stop_skips_in_the_direction_of_play():
    state = deal("rdir g1 g3", "g4", "g5", "rstop g6 g7")
    assert after(state, "rdir rstop").player == 1


def test_change_direction_reverses_play_until_the_next_one():
    state = after(deal("rdir g1 g3", "g4", "gdir g5 g6", "b1"), "rdir draw gdir")
    assert [seat for seat, _ in state.moves] == [0, 3, 2]
    assert state.player == 3


def test_with_two_seats_change_direction_changes_nothing():
    state = after(deal("rdir g1 g3", seats=2), "rdir")
    assert (state.player, state.direction) == (1, 1)


def test_color_names_the_color_in_force_and_no_face_is_in_force():
    state = after(deal("color g1 g3", "g4 r7 b7 king"), "color:g")
    assert (state.player, in_force(state)) == (1, ("g", None))
    assert legal(state) == {"g4", "king"}


# +2


def test_on_a_debt_you_may_draw_or_add_any_plus_two_or_play_a_king_and_nothing_else():
    state = after(deal("r+2 g1 g3", "b+2 king r5 rtaki color super wild"), "r+2")
    assert legal(state) == {"draw", "b+2", "king"}


def test_drawing_takes_the_whole_debt_and_ends_the_turn():
    state = after(deal("r+2 g1 g3", "g4", draw="r1 r3"), "r+2 draw")
    assert holds(state, 1, "g4 r1 r3")
    assert (state.player, state.debt) == (2, 0)


def test_another_plus_two_adds_to_the_debt_and_passes_it_on():
    state = after(deal("r+2 g1 g3", "b+2 g4 g5", "y+2 g6 g7"), "r+2 b+2 y+2 draw")
    assert counts(state) == (8, 2, 2)


def test_a_king_cancels_the_debt():
    state = after(deal("r+2 g1 g3", "king g4 g5 g6"), "r+2 king g4")
    assert (state.debt, counts(state)) == (0, (2, 2, 3))


def test_once_paid_the_plus_two_is_an_ordinary_card_to_match():
    state = after(deal("r+2 g1 g3", "g4", "r5 b+2 g5"), "r+2 draw")
    assert legal(state) == {"r5", "b+2"}
    assert after(state, "b+2").debt == 2


# Plus


def test_after_a_plus_the_same_player_goes_again():
    state = after(deal("r+ r5 g1 g3"), "r+")
    assert state.player == 0
    assert after(state, "r5").player == 1


@pytest.mark.parametrize(
    ("card", "free_draw", "moves"),
    [("r5", False, {"r5"}), ("r5", True, {"r5", "draw"}), ("g5", False, {"draw"})],
)
def test_after_a_plus_draw_is_legal_as_on_any_turn(card, free_draw, moves):
    assert legal(after(deal(f"r+ {card} g1 g3", free_draw=free_draw), "r+")) == moves


@pytest.mark.parametrize(
    ("after_plus", "moves"), [("same-color", {"r5"}), ("any-match", {"r5", "g+", "king"})]
)
def test_under_same_color_only_a_card_of_its_color_may_follow_a_plus(after_plus, moves):
    assert legal(after(deal("r+ r5 g+ king g1", after_plus=after_plus), "r+")) == moves


def test_same_color_binds_only_the_player_of_the_plus():
    assert legal(after(deal("r+ g1 g3", "g+ king g4"), "r+ draw")) == {"g+", "king"}


@pytest.mark.parametrize(
    ("plus_three", "held"), [("off", (2, 3, 3)), ("others", (2, 6, 6)), ("everyone", (5, 6, 6))]
)
def test_a_3_straight_on_your_own_plus_makes_others_or_everyone_draw_three(plus_three, held):
    state = after(deal("r+ r3 g1 g3", plus_three=plus_three), "r+ r3")
    assert (state.player, counts(state)) == (1, held)


def test_a_3_counts_on_a_plus_that_closed_a_run():
    assert counts(after(deal("rtaki r+ r3 g1 g3"), "rtaki r+ close r3")) == (2, 6, 6)


@pytest.mark.parametrize("moves", ["rtaki r+ r3 close", "r+ rtaki r3 close", "r+ king r3"])
def test_a_3_does_not_count_inside_a_run_or_with_a_card_between(moves):
    state = after(deal("rtaki r+ r3 king g1 g3", after_plus="any-match"), moves)
    assert counts(state) == (3, 3, 3)


def test_a_3_does_not_count_on_the_plus_of_another_seat():
    assert counts(after(deal("r+ g1 g3", "r3 g4 g5"), "r+ draw r3")) == (3, 2, 3)


# King


def test_a_king_clears_the_color_and_the_face_and_does_not_reverse_play():
    state = after(deal("king g1 g3"), "king")
    assert in_force(state) == (None, None)
    assert after(state, "pass").player == 1


@pytest.mark.parametrize("free_draw", [False, True])
def test_after_a_king_you_play_any_card_or_pass_and_never_draw(free_draw):
    state = after(deal("king g1 bstop king", free_draw=free_draw), "king")
    assert (state.player, legal(state)) == (0, {"g1", "bstop", "king", "pass"})


def test_the_card_after_a_king_acts():
    assert after(deal("king bstop g1 g3"), "king bstop").player == 2


def test_after_a_pass_nothing_is_in_force_until_a_card_sets_it():
    state = after(deal("king g1 g3", "g4 b1 y3", "g5 b4 y1", free_draw=True), "king pass")
    assert legal(state) == {"g4", "b1", "y3", "draw"}
    assert legal(after(state, "draw")) == {"g5", "b4", "y1", "draw"}
    assert legal(after(state, "b1")) == {"b4", "y1", "draw"}


# Wild


@pytest.mark.parametrize(
    ("side", "hands"),
    [("left", (("b1",), ("g1", "g3"), ("y1",))), ("right", (("y1",), ("b1",), ("g1", "g3")))],
)
def test_wild_left_gives_each_hand_to_the_next_seat_up_and_right_down(side, hands):
    assert after(deal("wild g1 g3", "y1", "b1"), f"wild:{side}").hands == hands


def test_the_side_of_a_wild_does_not_depend_on_the_direction_of_play():
    state = after(deal("rdir g1 g3", "y1", "wild b1 b3"), "rdir wild:left")
    assert state.hands == (("b1", "b3"), ("g1", "g3"), ("y1",))
    assert state.player == 1


def test_a_wild_ends_the_turn_and_any_card_may_follow():
    state = after(deal("wild g1 b3 y4"), "wild:left")
    assert (state.player, in_force(state)) == (1, (None, None))
    assert legal(state) == {"g1", "b3", "y4"}


# +3 and Breaker


def test_neither_a_plus_three_nor_a_breaker_is_played_on_a_debt():
    assert legal(after(deal116("r+2 g1 g3", "+3 breaker g4"), "r+2")) == {"draw"}


def test_a_plus_three_is_answered_with_breaker_or_pass():
    state = after(deal116("+3 g1 g3", "breaker r5 king +3 r+2"), "+3")
    assert (state.player, legal(state)) == (1, {"breaker", "pass"})


def test_seats_without_a_breaker_are_asked_too():
    state = after(deal116("+3 g1 g3"), "+3")
    assert (state.player, legal(state)) == (1, {"pass"})


def test_each_other_seat_is_asked_in_the_direction_of_play():
    state = after(deal116("rdir g1 g3", "g4", "g5", "+3 g6 g7"), "rdir +3 pass pass pass")
    assert [seat for seat, _ in state.moves] == [0, 3, 2, 1, 0]
    assert state.player == 2


def test_with_no_breaker_all_the_others_draw_three_when_the_asking_ends():
    state = after(deal116("+3 g1 g3", "breaker", "g4", draw="b1 b3 b4 y1 y3 y4"), "+3 pass")
    assert counts(state) == (2, 1, 1)
    state = after(state, "pass")
    assert holds(state, 1, "breaker b1 b3 b4")
    assert holds(state, 2, "g4 y1 y3 y4")
    assert (state.player, counts(state)) == (1, (2, 4, 4))


def test_at_the_first_breaker_the_player_of_the_plus_three_draws_three_and_the_asking_stops():
    state = deal116("+3 g1 g3", "r1 g4 g5", "breaker g6 g7", "breaker b1 b3")
    state = after(state, "+3 pass breaker")
    assert counts(state) == (5, 3, 2, 3)
    assert (state.player, legal(state)) == (1, {"r1", "draw"})


@pytest.mark.parametrize("moves", ["+3 pass pass", "+3 pass breaker", "breaker"])
def test_the_color_and_face_beneath_a_plus_three_or_a_breaker_stay_in_force(moves):
    state = deal116("+3 breaker g1 g3", "r1 g7 g4", "breaker g5 g6", draw="b1 b3 b4")
    assert legal(after(state, moves)) == {"r1", "g7", "draw"}


def test_an_answering_breaker_can_win_and_then_does_not_act():
    state = after(deal116("+3 g1 g3", "breaker"), "+3 breaker")
    assert (state.scores(), counts(state)) == ((0, 1, 0), (2, 0, 3))


def test_a_breaker_on_your_own_turn_makes_you_draw_three():
    state = after(deal116("breaker g1 g3"), "breaker")
    assert (state.player, counts(state)) == (1, (5, 3, 3))
