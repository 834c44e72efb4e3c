"""Notation, the text board, refusals and bad input."""

import pytest

from boardgames import IllegalMoveError, NotationError, OptionError
from boardgames.tak import Tak
from boardgames.tapatan import Tapatan, TapatanMove
from tests.tapatan.positions import position, written

PLACING = ".../.X./O.. X"
MOVING = "OO./..X/XXO X"


@pytest.mark.parametrize(
    ("shortest", "spellings"),
    [
        ("b2", ["b2", "B2", " b2\n"]),
        ("a1-b2", ["a1-b2", "A1-B2", "a1 - b2", "a1b2"]),
        ("pass", ["pass", "PASS"]),
    ],
)
def test_the_spellings_of_a_move(shortest, spellings):
    assert {str(Tapatan().start().parse_move(text)) for text in spellings} == {shortest}


@pytest.mark.parametrize("text", ["", "d1", "a4", "a0", "2b", "a1-", "-a1", "a1-b2-c3", "Sa1"])
def test_unreadable_moves(text):
    with pytest.raises(NotationError, match="cannot read"):
        Tapatan().start().apply(text)


@pytest.mark.parametrize(
    ("text", "options", "move", "reason"),
    [
        (PLACING, {}, "a1", "a1 is taken"),
        (PLACING, {}, "b2-b3", "you still have 2 tokens to place"),
        (PLACING, {}, "pass", "only when you have no other move"),
        (".../.../... X", {"center_opening": False}, "b2", "first token may not go on the center"),
        (MOVING, {}, "b2", "all your tokens are placed"),
        (MOVING, {}, "pass", "only when you have no other move"),
        (MOVING, {}, "a3-a2", "you have no token on a3"),
        (MOVING, {}, "b2-a2", "you have no token on b2"),
        (MOVING, {}, "b1-c1", "c1 is taken"),
        (MOVING, {"movement": "anywhere"}, "a1-a3", "a3 is taken"),
        (MOVING, {}, "b1-a2", "no line joins b1 to a2"),
        (MOVING, {"movement": "orthogonal"}, "a1-b2", "no line joins a1 to b2"),
        (MOVING, {}, "a1-c3", "does not jump"),
        (MOVING, {"jump": True}, "a1-c3", "no token on b2 to jump over"),
        (".../OO./XXX O", {}, "c2", "the game is over"),
        (PLACING, {}, Tak(size=3).start().legal_moves()[1], "TakMove, not a Tapatan move"),
        (PLACING, {}, None, "NoneType, not a Tapatan move"),
        (PLACING, {}, TapatanMove(None, "d4"), "'d4' is not a point"),
        (MOVING, {}, TapatanMove("d4", "b2"), "'d4' is not a point"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(text, options, move, reason):
    state = position(text, **options)
    with pytest.raises(IllegalMoveError, match=reason):
        state.apply(move)
    assert state == position(text, **options)


@pytest.mark.parametrize("text", ["X.O/.X./... O", "x.o/.x./... o", " X.O / .X. / ...  O\n"])
def test_a_position_is_the_rows_from_the_top_then_the_player(text):
    state = position(text)
    assert [state.owner(point) for point in ("a3", "c3", "b2", "a1")] == [0, 1, 0, None]
    assert (state.player, written(state)) == (1, "X.O/.X./... O")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "cannot read"),
        (".../.../...", "cannot read"),
        ("..../.../... X", "cannot read"),
        (".../... X", "cannot read"),
        ("Z../.../... X", "cannot read"),
        (None, "cannot read"),
        (".../.../... O", "wrong number of tokens"),
        ("X../.../... X", "wrong number of tokens"),
        ("XX./.../... O", "wrong number of tokens"),
        ("XXO/OOX/XO. X", "wrong number of tokens"),
        ("XXX/OO./O.. X", "already has a line"),
    ],
)
def test_a_broken_position_is_refused_with_its_cause(text, cause):
    with pytest.raises(NotationError, match=cause):
        position(text)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"jumps": True}, "did you mean 'jump'"),
        ({"tokens": 2}, "tokens must be 3 or 4"),
        ({"tokens": 5}, "tokens must be 3 or 4"),
        ({"jump": "no"}, "jump must be true or false"),
        ({"blocked": "win"}, "blocked must be pass, lose or draw"),
        ({"movement": "knight"}, "movement must be lines, orthogonal"),
        ({"repetitions": 1}, "repetitions must be .*from 2, or off"),
    ],
)
def test_a_bad_option_is_told_what_is_allowed(options, cause):
    with pytest.raises(OptionError, match=cause):
        Tapatan(**options)


def test_asking_for_a_point_that_is_not_there():
    with pytest.raises(NotationError, match="not a point"):
        Tapatan().start().owner("d1")


@pytest.mark.parametrize("seat", [2, -1, "0"])
def test_asking_for_the_reserve_of_a_seat_that_is_not_there(seat):
    with pytest.raises(OptionError, match="seat must be"):
        Tapatan().start().reserve(seat)


def test_the_text_board():
    assert str(position("X.O/.X./... O")).splitlines() == [
        r" 3  X --- . --- O",
        r"    | \   |   / |",
        r"    |   \ | /   |",
        r" 2  . --- X --- .",
        r"    |   / | \   |",
        r"    | /   |   \ |",
        r" 1  . --- . --- .",
        r"    a     b     c",
        "",
        "X: 1 token to place",
        "O: 2 tokens to place, to move",
    ]


@pytest.mark.parametrize(
    ("movement", "strokes"), [("orthogonal", 0), ("lines", 4), ("all-diagonals", 8)]
)
def test_the_board_draws_the_diagonals_that_tokens_move_on(movement, strokes):
    board = str(Tapatan(movement=movement).start())
    assert board.count("/") == board.count("\\") == strokes
