"""Moves in PTN and positions in TPS, as people and other programs spell them."""

import pytest

from boardgames import NotationError
from boardgames.tak import Piece, Tak, TakMove, from_tps
from tests.tak.positions import SIZES, random_game, spelled

EXAMPLE = "x3/x,121C,x/2S,x2 1 7"
CURLED = ["\u2019", "\u2018", "\u2019\u2019", "\u201d", "\u201c"]


def read(text):
    return Tak(size=8).start().parse_move(text)


@pytest.mark.parametrize(
    ("shortest", "spellings"),
    [
        ("a1", ["a1", "Fa1", "fa1", "A1", "FA1", " a1\n"]),
        ("Sa1", ["Sa1", "sa1", "SA1"]),
        ("Ca1", ["Ca1", "ca1", "CA1"]),
        ("c3", ["c3", "C3"]),
        ("Cc3", ["cc3", "CC3", "cC3"]),
        ("f1", ["f1", "F1", "Ff1"]),
        ("a1>", ["a1>", "1a1>", "a1>1", "1a1>1", "A1>", "a1>C"]),
        ("3c3-", ["3c3-", "3c3-3", "3C3-"]),
        ("3c3>12", ["3c3>12", "3C3>12"]),
        ("3c4>21", ["3c4>21C", "3c4>21S", "3c4>21F", "3c4>21c", "3c4>21C*'"]),
        ("8h8<1111112", ["8h8<1111112"]),
        ("2a1", ["2a1", "2A1"]),
    ],
)
def test_every_spelling_of_a_move_is_written_back_in_the_shortest(shortest, spellings):
    assert {read(text) for text in spellings} == {TakMove(shortest, size=8)}
    assert {str(read(text)) for text in spellings} == {shortest}


@pytest.mark.parametrize("marks", ["*", "'", "''", '"', "!", "?", "!!", "*'!?", "?'*", *CURLED])
@pytest.mark.parametrize("move", ["c3", "Sc3", "c3+", "3c3>12"])
def test_marks_follow_a_move_in_any_mix(move, marks):
    assert str(read(move + marks)) == move


@pytest.mark.parametrize(
    "text",
    [
        *["", " ", "--", "pass", "!", "a", "1", "1a", "a0", "a9", "i1", "a11", "Xa1", "SSa1"],
        *["3a1", "0a1>", "9a1>", "a1>0", "2a1>20", "a1>>", "a1^", "Sa1>", "a1 b1", "!a1", "R-0"],
    ],
)
def test_unreadable_moves(text):
    with pytest.raises(NotationError, match="cannot read"):
        Tak().start().apply(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3c3>11", "lifts 3 but drops 2"),
        ("2c3>21", "lifts 2 but drops 3"),
        ("c3>11", "lifts 1 but drops 2"),
    ],
)
def test_drops_must_add_up(text, cause):
    with pytest.raises(NotationError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("b4", ("b4", "flat", None, ())),
        ("Sh1", ("h1", "wall", None, ())),
        ("Ca8", ("a8", "capstone", None, ())),
        ("c3<", ("c3", None, "<", (1,))),
        ("4d2+121", ("d2", None, "+", (1, 2, 1))),
    ],
)
def test_the_parts_of_a_move(text, parts):
    move = read(text)
    assert (move.square, move.piece, move.direction, move.drops) == parts


@pytest.mark.parametrize("size", SIZES)
def test_moves_and_positions_read_back_what_they_wrote(size):
    game = Tak(size=size)
    for state in random_game(game.start(), seed=size, plies=120)[::8]:
        moves = state.legal_moves()
        assert tuple(state.parse_move(str(move)) for move in moves) == moves
        assert from_tps(state.tps()) == state == game.read_position(game.write_position(state))


def test_tps_runs_from_the_top_row_and_from_the_bottom_of_a_stack():
    state = from_tps(EXAMPLE, capstones=1)
    assert state.stack("b2") == (Piece(0, "flat"), Piece(1, "flat"), Piece(0, "capstone"))
    assert state.stack("a1") == (Piece(1, "wall"),)
    assert state.stack("a3") == ()
    assert (state.game.size, state.player) == (3, 0)


def test_the_reserves_are_what_is_not_on_the_board():
    state = from_tps(EXAMPLE, capstones=1)
    assert (state.reserve(0), state.reserve(1)) == ((9, 0), (8, 1))


@pytest.mark.parametrize(
    "text",
    [
        EXAMPLE,
        "x,x,x/x,121C,x/2S,x,x 1 7",
        "x2,x1/x1,121C,x/2S,x2 1 7",
        f'[TPS "{EXAMPLE}"]',
        f'[tps "{EXAMPLE}"]\r\n',
        f"[TPS \u201c{EXAMPLE}\u201d]",
        f"  {EXAMPLE}\n",
    ],
)
def test_every_spelling_of_a_tps_is_written_back_merged(text):
    assert from_tps(text, capstones=1).tps() == EXAMPLE


def test_the_move_number_rises_after_blacks_turn():
    state = from_tps(EXAMPLE, capstones=1).apply("c3")
    assert state.tps().endswith(" 2 7")
    assert state.apply("c1").tps().endswith(" 1 8")


def test_the_opening_rule_applies_at_move_number_one_whatever_is_on_the_board():
    assert from_tps("x3/x3/x3 1 2").apply("a1").stack("a1") == (Piece(0, "flat"),)
    crowded = from_tps("1,2,1/2,1,2/x,2,x 2 1")
    assert spelled(crowded) == {"a1", "c1"}
    assert crowded.apply("c1").stack("c1") == (Piece(0, "flat"),)


def test_the_move_number_is_not_checked_against_the_pieces():
    assert from_tps("x3/x3/x3 2 500").tps() == "x3/x3/x3 2 500"
