"""The core checks no bounds, so whatever comes from outside must be refused at the border."""

import pickle
from random import Random

import pytest

import boardgames as bg
from boardgames import IllegalMoveError, NotationError, OptionError
from boardgames.tak import Tak, TakMove, from_tps
from boardgames.tapatan import Tapatan
from tests.tak.positions import LARGEST_RESERVES, after, random_game, tower, tower_tps


@pytest.mark.parametrize(
    "build",
    [Tak, lambda **options: bg.load("tak", **options), lambda **o: from_tps("x3/x3/x3 1 1", **o)],
    ids=["Tak", "load", "from_tps"],
)
def test_an_unknown_option_suggests_the_nearest(build):
    with pytest.raises(OptionError, match="unknown option 'kommi'; did you mean 'komi'"):
        build(kommi=2)


@pytest.mark.parametrize(
    ("option", "values", "allowed"),
    [
        ("size", [9, 2, 0, -5, 2**70, 5.0, "5", None, True], "from 3 to 8"),
        ("komi", [0.25, float("nan"), float("inf"), 10**400, "2", None], "whole or half"),
        ("stones", [0, 81, -1, (21, 81), (21,), (21, 21, 21), "21", None], "from 1 to 80"),
        ("capstones", [6, -1, (0, 6), 1.5], "from 0 to 5"),
        ("opening", ["pie", "", None], "swap, no-swap or double-black-stack"),
        ("repetitions", [1, -3, 2.5, "3"], "from 2, or off"),
        ("no_progress", [-1, 2.5, True], "from 1, or off"),
    ],
)
def test_a_bad_option_value_is_told_what_is_allowed(option, values, allowed):
    for value in values:
        with pytest.raises(OptionError, match=f"{option} must be .*{allowed}"):
            Tak(**{option: value})


def test_the_double_black_stack_needs_two_black_stones():
    with pytest.raises(OptionError, match="2 stones for Black"):
        Tak(opening="double-black-stack", stones=(5, 1))


@pytest.mark.parametrize("method", ["apply", "apply_unchecked", "check_move"])
@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (Tapatan().start().legal_moves()[4], "TapatanMove, not a Tak move"),
        (TakMove("b2", size=6), "size 6, and this one has size 5"),
        (TakMove("8h8+", size=8), "size 8, and this one has size 5"),
        (TakMove("8h8+", size=5), "h8 is not on the 5x5 board"),
        (TakMove("8e5+11111111", size=5), "at most 5"),
        (None, "NoneType, not a Tak move"),
        (9, "int, not a Tak move"),
        (b"b2", "bytes, not a Tak move"),
        (["b2"], "list, not a Tak move"),
    ],
)
def test_a_foreign_move_is_refused_and_changes_nothing(move, cause, method):
    state = after(Tak().start(), "a1 e5")
    with pytest.raises(IllegalMoveError, match=cause):
        getattr(state, method)(move)
    assert state == after(Tak().start(), "a1 e5")


@pytest.mark.parametrize("square", ["f1", "a6", "a0", "", "a1 ", 0, None])
def test_asking_for_a_square_that_is_not_there(square):
    with pytest.raises(NotationError, match="not a square"):
        Tak().start().stack(square)


@pytest.mark.parametrize("seat", [2, -1, "0"])
def test_asking_for_the_reserve_of_a_seat_that_is_not_there(seat):
    with pytest.raises(OptionError, match="seat must be"):
        Tak().start().reserve(seat)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs the board, the player to move and the move number"),
        ("x3/x3/x3", "needs the board"),
        ("x3/x3/x3 1", "needs the board"),
        ("x3/x3/x3 3 1", "player to move must be 1 or 2"),
        ("x3/x3/x3 1 0", "move number"),
        ("x3/x3/x3 1 -4", "move number"),
        ("x3/x3/x3 1 two", "move number"),
        ("x2/x2 1 1", "3 to 8 rows, not 2"),
        ("/".join(["x8,x"] * 9) + " 1 1", "3 to 8 rows, not 9"),
        ("x3/x2/x3 1 1", "row 2 has 2 squares"),
        ("x3,1/x3/x3 1 1", "row 3 has 4 squares"),
        ("x4/x4/x4 1 1", "has 4 squares, but there are 3 rows"),
        ("x3/x3/x2,3 1 2", "'3' is neither a stack"),
        ("x3/x3/x2,S 1 2", "'S' is neither a stack"),
        ("x3/x3/x2,1S2 1 2", "'1S2' is neither a stack"),
        ("x3/x3/x2,1SC 1 2", "'1SC' is neither a stack"),
        ("x3/x3/x,,x 1 2", "'' is neither a stack"),
        ("x3/x3/x0,x3 1 2", "neither a stack"),
        ("x3/x3/x2,1C 1 2", "1 capstone of White's, but the reserve holds 0"),
        (f"x3/x3/x2,{'2' * 300} 1 2", "300 stones of Black's, but the reserve holds 10"),
        ("1" * 100_000, "longer than"),
        (None, "must be text"),
        (b"x3/x3/x3 1 1", "must be text"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_broken_tps_is_refused_with_its_cause(text, cause):
    with pytest.raises(NotationError, match=cause) as refusal:
        from_tps(text)
    assert len(str(refusal.value)) < 200


def test_a_tps_of_another_size_than_the_game():
    with pytest.raises(NotationError, match="size 3, but the game has size 5"):
        Tak().read_position("x3/x3/x3 1 1")


def test_a_tps_in_the_opening_needs_a_stone_to_open_with():
    with pytest.raises(NotationError, match="no stone for the opening"):
        from_tps("x3/x3/2,x2 1 1", stones=1, capstones=1)


def garble(text, alphabet, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text) + 1)
        inserted = rng.choice(alphabet) * rng.choice([0, 1, 1, 1, 70])
        text = text[:at] + inserted + text[at + rng.randrange(2) :]
    return text


def assert_playable(start):
    for state in random_game(start, seed=0, plies=4):
        assert min(*state.reserve(0), *state.reserve(1)) >= 0
        assert from_tps(state.tps(), **LARGEST_RESERVES) == state
        assert state.is_terminal() == (not state.legal_moves())


def test_a_garbled_tps_is_refused_or_is_a_sound_position():
    rng = Random(1)
    sound = ["x3/x,121C,x/2S,x2 1 7", "x3/x3/x3 1 1", tower_tps(8, 150), tower_tps(4, 64)]
    accepted = 0
    for _ in range(4_000):
        text = garble(rng.choice(sound), '111222SCx,/ 0389-["\n\0\u0661\u00df', rng)
        try:
            state = from_tps(text, **LARGEST_RESERVES)
        except NotationError:
            continue
        accepted += 1
        assert_playable(state)
    assert 100 < accepted < 2_000


def test_a_garbled_move_is_refused_or_is_a_legal_one():
    rng = Random(2)
    state = tower(8, 130)
    legal = [str(move) for move in state.legal_moves()]
    accepted = 0
    for _ in range(4_000):
        text = garble(rng.choice(legal), "abhiSCF0123489+-<>*' \0\u0661", rng)
        try:
            child = state.apply(text)
        except (NotationError, IllegalMoveError):
            continue
        accepted += 1
        assert str(state.parse_move(text)) in legal
        assert child.player == 1
    assert 100 < accepted < 2_000
    assert state == tower(8, 130)


class CorruptBoard:
    """Pickles as the board of an empty 3x3 game does, with some of the parts replaced."""

    def __init__(self, **replaced):
        self.rebuild, parts = Tak(size=3).start()._board.__reduce__()
        self.parts = dict(zip(("rows", "side", "phase", "reserves"), parts, strict=True)) | replaced

    def __reduce__(self):
        return self.rebuild, tuple(self.parts.values())


def rows_with(cell):
    return [[cell, "", ""], [""] * 3, [""] * 3]


CORRUPTIONS = {
    "no rows": {"rows": []},
    "nine rows": {"rows": [[""] * 9] * 9},
    "a ragged row": {"rows": [[""] * 3, [""] * 70, [""] * 3]},
    "a stack of 300": {"rows": rows_with("12" * 150)},
    "a third color": {"rows": rows_with("13")},
    "a wall inside a stack": {"rows": rows_with("1S2")},
    "a number for a cell": {"rows": rows_with(12)},
    "a third side": {"side": 2},
    "a negative side": {"side": -1},
    "a huge side": {"side": 2**70},
    "an unknown phase": {"phase": 7},
    "a negative reserve": {"reserves": [(-1, 0), (10, 0)]},
    "a huge reserve": {"reserves": [(2**40, 0), (10, 0)]},
    "one reserve": {"reserves": [(10, 0)]},
    "no reserves": {"reserves": None},
    "no stone for the opening": {"reserves": [(10, 0), (0, 1)]},
}


def test_an_uncorrupted_board_opens():
    assert pickle.loads(pickle.dumps(CorruptBoard())) == Tak(size=3).start()._board


@pytest.mark.parametrize("corruption", CORRUPTIONS)
def test_a_corrupted_pickle_of_a_board_is_refused(corruption):
    with pytest.raises(bg.BoardGamesError, match="Tak board"):
        pickle.loads(pickle.dumps(CorruptBoard(**CORRUPTIONS[corruption])))
