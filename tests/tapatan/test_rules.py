"""Each rule and option of Tapatan and Achi."""

from itertools import combinations

import pytest

import boardgames as bg
from boardgames import Outcome
from boardgames.tapatan import Achi, Tapatan
from tests.tapatan.positions import after, position, spelled, written

POINTS = {file + rank for file in "abc" for rank in "123"}
ROWS = {"a1 b1 c1", "a2 b2 c2", "a3 b3 c3"}
COLUMNS = {"a1 a2 a3", "b1 b2 b3", "c1 c2 c3"}
DIAGONALS = {"a1 b2 c3", "a3 b2 c1"}

# X is on b1, a3 and c3, and the center is empty.
OPEN = "XOX/.../OXO X"
# Achi with b1 empty, and all of its neighbors O's.
X_IS_BLOCKED = "XXO/XOX/O.O X"
SHUFFLE = "b1-b2 a1-a2 b2-b1 a2-a1"


def targets(state, origin):
    return {move.target for move in state.legal_moves() if move.origin == origin}


def test_the_defaults():
    assert Tapatan() == Tapatan(
        tokens=3,
        jump=False,
        center_required=False,
        diagonal_wins=True,
        blocked="pass",
        center_opening=True,
        movement="lines",
        misere=False,
        repetitions=3,
    )
    assert (Tapatan().seats, Tapatan().start().player) == (2, 0)


def test_achi_is_tapatan_with_four_tokens():
    assert bg.load("achi") == Achi() == Tapatan(tokens=4) != Tapatan() == bg.load("tapatan")
    assert len({Achi().start(), Tapatan(tokens=4).start()}) == 1


class TestPlacement:
    def test_a_token_goes_on_any_empty_point(self):
        start = Tapatan().start()
        assert spelled(start) == POINTS
        state = after(start, "b2 a1 c3")
        assert spelled(state) == POINTS - {"b2", "a1", "c3"}
        assert (state.player, state.reserve(0), state.reserve(1)) == (1, 1, 2)
        assert [state.owner(point) for point in ("b2", "a1", "a2")] == [0, 1, None]

    def test_achi_places_on_where_tapatan_starts_to_move(self):
        assert spelled(position(OPEN, tokens=4)) == {"a2", "b2", "c2"}
        assert all(move.origin for move in position(OPEN).legal_moves())

    def test_without_the_center_opening_only_the_very_first_token_avoids_the_center(self):
        start = Tapatan(center_opening=False).start()
        assert spelled(start) == POINTS - {"b2"}
        assert "b2" in spelled(start.apply("a1")) & spelled(after(start, "a1 a2"))


class TestMovement:
    def test_a_slide_follows_a_line_to_the_next_empty_point(self):
        assert spelled(position(OPEN)) == {"b1-b2", "a3-a2", "a3-b2", "c3-c2", "c3-b2"}
        assert written(position(OPEN).apply("a3-b2")) == ".OX/.X./OXO O"

    def test_the_center_is_joined_to_every_point(self):
        assert targets(position("O.X/OX./.XO X"), "b2") == {"b3", "c2", "a1"}

    @pytest.mark.parametrize(
        ("movement", "from_the_edge", "from_the_corner"),
        [
            ("lines", {"b2"}, {"a2", "b2"}),
            ("orthogonal", {"b2"}, {"a2"}),
            ("all-diagonals", {"a2", "b2", "c2"}, {"a2", "b2"}),
            ("anywhere", {"a2", "b2", "c2"}, {"a2", "b2", "c2"}),
        ],
    )
    def test_the_kinds_of_movement(self, movement, from_the_edge, from_the_corner):
        state = position(OPEN, movement=movement)
        assert (targets(state, "b1"), targets(state, "a3")) == (from_the_edge, from_the_corner)

    @pytest.mark.parametrize(
        ("options", "reached"),
        [
            ({}, set()),
            ({"jump": True}, {"a3", "c1", "c3"}),
            ({"jump": True, "movement": "orthogonal"}, {"a3", "c1"}),
            ({"jump": True, "movement": "all-diagonals"}, {"a3", "c1", "c3"}),
            ({"jump": True, "movement": "anywhere"}, {"a3", "c1", "c3"}),
        ],
    )
    def test_a_jump_passes_over_a_neighbor_of_either_color(self, options, reached):
        state = position(".X./XOO/XO. X", **options)
        assert targets(state, "a1") == reached
        assert len(spelled(state)) == len(state.legal_moves())

    def test_a_jump_captures_nothing(self):
        assert written(position(".X./XOO/XO. X", jump=True).apply("a1-c3")) == ".XX/XOO/.O. O"

    def test_a_jump_needs_a_token_to_pass_over(self):
        assert targets(position("OO./..X/XXO X", jump=True), "a1") == {"a2", "b2"}

    def test_nobody_jumps_while_placing(self):
        state = after(Tapatan(jump=True).start(), "a1 b2")
        assert spelled(state) == POINTS - {"a1", "b2"}


class TestLines:
    @pytest.mark.parametrize(
        ("options", "lines"),
        [
            ({}, ROWS | COLUMNS | DIAGONALS),
            ({"diagonal_wins": False}, ROWS | COLUMNS),
            ({"center_required": True}, {"a2 b2 c2", "b1 b2 b3"} | DIAGONALS),
            ({"center_required": True, "diagonal_wins": False}, {"a2 b2 c2", "b1 b2 b3"}),
            ({"movement": "orthogonal"}, ROWS | COLUMNS | DIAGONALS),
            ({"movement": "all-diagonals"}, ROWS | COLUMNS | DIAGONALS),
        ],
    )
    def test_exactly_these_triples_win_at_once(self, options, lines):
        winning = set()
        for triple in combinations(sorted(POINTS), 3):
            first, second, *_ = sorted(POINTS - set(triple))
            moves = f"{triple[0]} {first} {triple[1]} {second} {triple[2]}"
            state = after(Tapatan(**options).start(), moves)
            if state.is_terminal():
                assert state.outcome() == Outcome((1, 0), "line")
                winning.add(" ".join(sorted(state.line())))
        assert winning == lines

    def test_a_slide_can_make_the_line(self):
        state = position("XX./.OX/OO. O").apply("b2-c1")
        assert (state.outcome(), state.legal_moves()) == (Outcome((0, 1), "line"), ())

    def test_three_of_achis_four_tokens_are_enough(self):
        assert position("XX./OOX/XO. O", tokens=4).apply("c1").apply("c2-c3").scores() == (1, 0)

    def test_diagonals_that_do_not_win_can_still_be_moved_along(self):
        assert "a3-b2" in spelled(position(OPEN, diagonal_wins=False))

    def test_under_misere_a_line_loses(self):
        state = after(Tapatan(misere=True).start(), "a1 a2 b1 b2 c1")
        assert state.outcome() == Outcome((0, 1), "line")


class TestBlocked:
    def test_by_default_the_only_move_is_to_pass(self):
        state = position(X_IS_BLOCKED, tokens=4, diagonal_wins=False)
        assert (spelled(state), state.outcome()) == ({"pass"}, None)
        assert written(state.apply("pass")) == "XXO/XOX/O.O O"

    @pytest.mark.parametrize(("blocked", "scores"), [("lose", (0, 1)), ("draw", (0.5, 0.5))])
    @pytest.mark.parametrize("misere", [False, True])
    def test_or_the_game_ends(self, blocked, scores, misere):
        options = {"blocked": blocked, "misere": misere, "diagonal_wins": False}
        state = position(X_IS_BLOCKED, tokens=4, **options)
        assert (state.legal_moves(), state.outcome()) == ((), Outcome(scores, "blocked"))

    def test_a_jump_can_be_the_way_out(self):
        state = position(X_IS_BLOCKED, tokens=4, diagonal_wins=False, jump=True, blocked="lose")
        assert spelled(state) == {"b3-b1"}

    def test_a_line_comes_before_being_blocked(self):
        assert position(X_IS_BLOCKED, tokens=4, blocked="draw").outcome() == Outcome((0, 1), "line")


class TestRepetition:
    @pytest.mark.parametrize("repetitions", [2, 3, 5])
    def test_a_position_draws_when_it_occurs_that_often(self, repetitions):
        placed = after(Tapatan(repetitions=repetitions).start(), "a3 b3 c3 a1 b1 c1")
        *moves, last = SHUFFLE.split() * (repetitions - 1)
        state = after(placed, " ".join(moves))
        assert state.outcome() is None
        assert state.apply(last).outcome() == Outcome((0.5, 0.5), "repetition")
        assert state.apply(last).legal_moves() == ()

    def test_it_can_be_turned_off(self):
        assert not after(position(OPEN, repetitions=None), f"{SHUFFLE} " * 20).is_terminal()

    def test_the_same_board_with_the_other_player_to_move_is_another_position(self):
        state = after(position(OPEN, repetitions=2), "a3-a2 c1-c2 a2-b2 c2-c1 b2-a3")
        assert (written(state), state.outcome()) == ("XOX/.../OXO O", None)

    def test_without_history_forgets_the_count(self):
        again = after(position(OPEN), SHUFFLE)
        assert again != position(OPEN) == again.without_history()
        assert not after(again.without_history(), SHUFFLE).is_terminal()
