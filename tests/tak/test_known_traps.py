"""Small inputs of the kinds that other Tak programs got wrong."""

import pytest

from boardgames import IllegalMoveError, NotationError
from boardgames.tak import from_tps


def result(tps, move):
    outcome = from_tps(tps).apply(move).outcome()
    return outcome.reason, outcome.scores


def test_with_roads_for_both_the_mover_wins():
    assert result("x3/2,2,21/1,1,x 1 5", "c2-") == ("road", (1, 0))


def test_a_move_that_makes_only_the_opponent_a_road_loses():
    assert result("x3/2,2,21/1,1,x 1 5", "c2+") == ("road", (0, 1))


def test_a_road_may_bend():
    assert result("2,2,x,2/x,1,1,1/1,x3/x4 1 5", "b2") == ("road", (1, 0))


def test_a_capstone_is_not_a_flat():
    tps = "1C,2,1,2,1/2,1,2,1,2/1,2,1,2,1/2,1,2,1,2/1,2,1,2,x 1 13"
    assert result(tps, "e1") == ("flats", (0.5, 0.5))


def test_a_spread_may_not_leave_the_board():
    with pytest.raises(IllegalMoveError, match="leave the board"):
        from_tps("x3/x3/2,121,x 1 4").apply("3b1<21")


def test_marks_are_not_part_of_the_move():
    state = from_tps("x5/x5/x5/x5/1C,2S,1,2,x 1 3").apply("a1>*!?")
    assert state.tps() == "x5/x5/x5/x5/x,21C,1,2,x 2 3"


def test_a_capstone_flattens_only_when_dropped_alone():
    with pytest.raises(IllegalMoveError, match="only alone"):
        from_tps("x5/x5/x5/x5/21C,2S,1,2,x 1 4").apply("2a1>")


def test_flattening_ends_a_longer_spread():
    state = from_tps("x5/x5/x5/x5/21C,x,2S,1,2 1 4").apply("2a1>11")
    assert state.tps() == "x5/x5/x5/x5/x,2,21C,1,2 2 4"


def test_a_position_may_not_have_more_stones_than_the_reserve_holds():
    with pytest.raises(NotationError, match=r"11 stones of White's.*holds 10"):
        from_tps("x3/x3/11111111111,2,x 2 12")
