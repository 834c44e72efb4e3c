"""What a player reads: the board, and why a move is refused."""

import pytest

from boardgames import IllegalMoveError
from boardgames.tak import Tak, from_tps
from tests.tak.positions import LARGEST_RESERVES, SIZES, tower

MIDDLE = "x5/x2,1,x2/1,111,2S,x,2/x2,21C,2C,x/1111111,x4 1 20"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("b3>", "a wall on c3 blocks the way"),
        ("c4-", "a wall on c3 blocks the way"),
        ("3b3>12", "a wall on c3 blocks the way"),
        ("c2>", "a capstone on d2 blocks the way"),
        ("2c2+", "a wall on c3 blocks the way; a capstone flattens it only alone"),
        ("2c2+11", "a wall on c3 blocks the way; a capstone flattens it only alone"),
        ("a3<", "leave the board"),
        ("2c4+11", "c4 holds only 1 piece"),
        ("3b3+111", "leave the board"),
        ("6a1>", "carry at most 5 pieces"),
        ("e3-", "the top piece on e3 is not yours"),
        ("e5-", "e5 is empty"),
        ("c3", "c3 is taken"),
        ("Sa3", "a3 is taken"),
        ("Ce5", "no capstone"),
        ("f1", "f1 is not on the 5x5 board"),
        ("a6-", "a6 is not on the 5x5 board"),
        ("2a1", "needs a direction"),
    ],
)
def test_a_refusal_says_why(move, reason):
    state = from_tps(MIDDLE)
    with pytest.raises(IllegalMoveError) as refusal:
        state.apply(move)
    assert reason in refusal.value.reason
    assert str(refusal.value) == f"cannot play {move!r}: {refusal.value.reason}"
    assert (refusal.value.move, refusal.value.state) == (move, state)


@pytest.mark.parametrize(
    ("state", "move", "reason"),
    [
        (Tak().start(), "Sa1", "first turn must place one flat"),
        (Tak().start(), "Ca1", "first turn must place one flat"),
        (Tak().start(), "2a1", "first turn must place one flat"),
        (Tak().start().apply("a1"), "a1+", "first turn must place one flat"),
        (Tak(opening="double-black-stack").start(), "Sb2", "two of Black's flats, such as 2b2"),
        (Tak(opening="double-black-stack").start().apply("a1"), "2b2", "one flat"),
        (from_tps("x3/x3/1,x,2 1 2", stones=1, capstones=1), "b2", "no stones left"),
        (from_tps("x3/2,2,x/1,1,1 2 3"), "c2", "the game is over"),
    ],
)
def test_refusals_that_depend_on_the_stage_of_the_game(state, move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        state.apply(move)


def test_the_text_board():
    assert str(from_tps("x3/x,121C,x/2S,x,2 1 7", capstones=1, komi=1.5)).splitlines() == [
        " 3  .     .     .",
        " 2  .     wbW^  .",
        " 1  B|    .     B",
        "    a     b     c",
        "",
        "White: 0 flats, 9 stones and 0 capstones left, to move",
        "Black: 1 flat + 1.5 komi, 7 stones and 1 capstone left",
    ]


def test_nobody_is_to_move_in_a_finished_game():
    assert "to move" not in str(from_tps("x3/2,2,x/1,1,1 2 3"))


@pytest.mark.parametrize("size", SIZES)
def test_a_board_with_a_tall_stack_fits_80_columns(size):
    assert max(map(len, str(tower(size, 150)).splitlines())) <= 80


def test_a_row_of_tall_stacks_fits_80_columns_and_shows_every_piece():
    row = ",".join(["12" * 9 + "1S", "21" * 9 + "2C"] * 4)
    state = from_tps(f"{row}{'/x8' * 7} 1 90", komi=-63.5, **LARGEST_RESERVES)
    assert max(map(len, str(state).splitlines())) <= 80
    board = str(state).partition("\n 7")[0]
    assert [board.count(sign) for sign in "wbWB|^"] == [72, 72, 4, 4, 4, 4]
