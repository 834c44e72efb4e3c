"""Each rule and option of Tak, on positions small enough to check by eye."""

import pytest

import boardgames as bg
from boardgames import IllegalMoveError, Outcome
from boardgames.tak import Piece, Tak, from_tps
from tests.tak.positions import after, spelled

SHUFFLE = "a1+ c3- a2- c2+"
TWO_CORNERS = "x2,2/x3/1,x2 1 2"


def drawn_by(reason):
    return Outcome((0.5, 0.5), reason, (0, 0))


class TestSetUp:
    def test_the_defaults(self):
        game = Tak()
        assert (game.size, game.komi, game.opening, game.seats) == (5, 0, "swap", 2)
        assert (game.repetitions, game.no_progress) == (None, None)
        assert game.start().player == 0
        assert bg.load("tak", size=6) == Tak(size=6)

    @pytest.mark.parametrize(
        ("size", "reserve"),
        [(3, (10, 0)), (4, (15, 0)), (5, (21, 1)), (6, (30, 1)), (7, (40, 2)), (8, (50, 2))],
    )
    def test_the_reserves_follow_the_size(self, size, reserve):
        state = Tak(size=size).start()
        assert state.reserve(0) == state.reserve(1) == reserve

    def test_custom_reserves_are_equal_or_one_per_seat(self):
        state = Tak(stones=80, capstones=(5, 0)).start()
        assert (state.reserve(0), state.reserve(1)) == ((80, 5), (80, 0))


class TestOpening:
    def test_each_first_turn_places_a_flat_from_the_opponents_reserve(self):
        state = Tak().start().apply("a1")
        assert state.stack("a1") == (Piece(1, "flat"),)
        assert (state.reserve(0), state.reserve(1)) == ((21, 1), (20, 1))
        assert after(state, "e5 c3 c4").tps() == "x4,1/x2,2,x2/x2,1,x2/x5/2,x4 1 3"

    def test_the_first_turns_allow_only_flats(self):
        game = Tak()
        assert spelled(game.start()) == set(game.squares)
        assert spelled(game.start().apply("a1")) == set(game.squares) - {"a1"}

    def test_no_swap_plays_own_pieces_from_the_start(self):
        state = after(Tak(opening="no-swap").start(), "Ca1 Sb1")
        assert state.tps() == "x5/x5/x5/x5/1C,2S,x3 1 2"

    @pytest.mark.parametrize("first", ["2a1", "a1"])
    def test_double_black_stack(self, first):
        start = Tak(size=3, opening="double-black-stack").start()
        assert spelled(start) == {f"2{square}" for square in start.game.squares}
        state = after(start, f"{first} c3")
        assert state.tps() == "x2,1/x3/22,x2 1 2"
        assert (state.reserve(0), state.reserve(1)) == ((9, 0), (8, 0))


class TestPlacing:
    def test_flats_and_walls_share_a_reserve_and_capstones_have_their_own(self):
        state = after(Tak().start(), "a1 e5 Sb2 Cc3")
        assert (state.stack("b2"), state.stack("c3")) == (((0, "wall"),), ((1, "capstone"),))
        assert (state.reserve(0), state.reserve(1)) == ((19, 1), (20, 0))

    def test_with_no_stones_left_a_capstone_is_still_placed(self):
        state = from_tps("x3/x3/1,x,2 1 2", stones=1, capstones=1)
        placed = {move.piece for move in state.legal_moves()}
        assert placed == {"capstone", None}


class TestMoving:
    @pytest.mark.parametrize(
        ("move", "board"),
        [
            ("b2+", "x,1,x/x,2,x/x3"),
            ("b2-", "x3/x,2,x/x,1,x"),
            ("b2<", "x3/1,2,x/x3"),
            ("2b2>", "x3/x2,21/x3"),
        ],
    )
    def test_the_four_directions(self, move, board):
        assert from_tps("x3/x,21,x/x3 1 5").apply(move).tps() == f"{board} 2 5"

    def test_pieces_drop_from_the_bottom_of_the_hand_and_the_top_keeps_its_kind(self):
        state = from_tps("x5/x5/x5/x5/122121S,1,x,2,x 1 9").apply("5a1>212")
        assert state.tps() == "x5/x5/x5/x5/1,122,1,221S,x 2 9"

    def test_the_carry_limit_is_the_size_and_each_square_gets_a_piece(self):
        state = from_tps("x3/2S,x2/22221,x2 1 9")
        spreads = {str(move) for move in state.legal_moves() if move.direction}
        assert spreads == {"a1>", "2a1>", "2a1>11", "3a1>", "3a1>12", "3a1>21"}

    @pytest.mark.parametrize("owner", "12")
    def test_a_capstone_flattens_a_wall_of_either_color(self, owner):
        state = from_tps(f"x5/x5/x5/x5/21C,{owner}S,x3 1 5").apply("a1>")
        assert state.stack("b1") == (Piece(int(owner) - 1, "flat"), Piece(0, "capstone"))

    def test_a_flattened_wall_stays_flat(self):
        state = after(from_tps("x5/x5/x5/x5/1C,2S,x3 1 5"), "a1> e5 b1+")
        assert state.stack("b1") == (Piece(1, "flat"),)

    @pytest.mark.parametrize(
        ("mover", "target"), [("1", "1S"), ("1S", "2S"), ("1", "1C"), ("1S", "2C"), ("1C", "2C")]
    )
    def test_nothing_else_lands_on_a_wall_or_a_capstone(self, mover, target):
        state = from_tps(f"x5/x5/x5/x5/{mover},{target},x3 1 5")
        assert spelled(state) & {"a1>", "a1+"} == {"a1+"}

    def test_surrounding_a_piece_captures_nothing(self):
        assert from_tps("x3/1,2,x/x3 1 3").apply("c2").tps() == "x3/1,2,1/x3 2 3"


class TestRoads:
    @pytest.mark.parametrize(
        ("tps", "move", "road", "scores"),
        [
            ("x3/2,2,x/1,1,x 1 3", "c1", {"a1", "b1", "c1"}, (1, 0)),
            ("1,x,2/1,x,2/x3 2 3", "c1", {"c1", "c2", "c3"}, (0, 1)),
            ("x3/2,2,x/1,1,x 1 3", "Cc1", {"a1", "b1", "c1"}, (1, 0)),
            ("x3/x,1,1/1,x2 1 4", "b1", {"a1", "b1", "b2", "c2"}, (1, 0)),
            ("x3/2,2,x/1,1,12 2 4", "c1+", {"a2", "b2", "c2"}, (0, 1)),
        ],
        ids=["across", "upward", "with a capstone", "bent", "one for each"],
    )
    def test_a_road_wins(self, tps, move, road, scores):
        state = from_tps(tps, capstones=1).apply(move)
        assert (state.outcome().reason, state.scores()) == ("road", scores)
        assert set(state.road()) == road
        assert state.legal_moves() == ()

    @pytest.mark.parametrize(
        "board",
        [
            "x3/x3/1,1S,1",
            "x2,1/x,1,x/1,x2",
            "x3/x3/1,12,1",
            "x3/1,x2/1,1,x",
            "x8/x8/x8/x8/x8/x8/1,1,1,1,x4/x4,1,1,1,1",
        ],
        ids=["a wall", "corners", "a buried stone", "adjacent sides", "around the edge"],
    )
    def test_what_is_no_road(self, board):
        state = from_tps(f"{board} 2 9")
        assert (state.outcome(), state.road()) == (None, ())

    def test_a_road_on_the_last_square_beats_the_flat_count(self):
        state = from_tps("2,1S,2/2,2,1S/1,1,x 1 5", komi=3).apply("c1")
        assert state.outcome() == Outcome((1, 0), "road", (14, 0))

    def test_the_winner_scores_the_squares_plus_the_unplayed_pieces(self):
        state = from_tps("x5/x5/x5/11111111111112,x4/1,1,1,1,x 1 20").apply("e1")
        assert state.reserve(0) == (3, 1)
        assert state.outcome().points == (29, 0)


class TestFlatCount:
    @pytest.mark.parametrize(
        ("komi", "outcome"),
        [
            (-1, Outcome((1, 0), "flats", (14, 0))),
            (0, Outcome((1, 0), "flats", (14, 0))),
            (0.5, Outcome((1, 0), "flats", (14, 0))),
            (1, drawn_by("flats")),
            (1.5, Outcome((0, 1), "flats", (0, 15))),
        ],
    )
    def test_a_full_board_is_counted_with_komi_for_black(self, komi, outcome):
        state = from_tps("1,2,1/2,1,2/1,2,x 1 5", komi=komi).apply("c1")
        assert (state.flats(), state.outcome()) == ((5, 4), outcome)

    def test_negative_komi_helps_white(self):
        state = from_tps("1,2,1/2,1,2/1,2,x 1 5", komi=-0.5).apply("Sc1")
        assert (state.flats(), state.scores()) == ((4, 4), (1, 0))

    def test_walls_capstones_and_buried_stones_are_not_counted(self):
        assert from_tps("1S,1C,x/x,1112,x/2S,x,21 1 9", capstones=1).flats() == (1, 1)

    def test_the_last_piece_ends_the_game_and_need_not_win_it(self):
        state = from_tps("x3/x,2,2/1,x2 1 3", stones=(2, 10)).apply("Sb1")
        assert state.outcome() == Outcome((0, 1), "flats", (0, 17))

    def test_the_game_goes_on_until_the_capstones_are_placed_too(self):
        state = from_tps("x3/x,2,x/1,x2 1 3", stones=(2, 10), capstones=1).apply("b1")
        assert not state.is_terminal()
        assert after(state, "a3 Cc3").outcome() == drawn_by("flats")

    def test_a_spread_can_fill_the_board(self):
        state = from_tps("1,2,1/2,1,2/1,21,x 1 6").apply("b1>")
        assert state.outcome() == Outcome((1, 0), "flats", (14, 0))


class TestCallingTak:
    @pytest.mark.parametrize(
        ("tps", "called"),
        [
            ("x3/2,x2/1,1,x 2 3", True),
            ("x3/2,x,1/1,1,2 2 3", True),
            ("x3/x3/1,1,2S 2 3", False),
            ("x3/2,x2/1,1,x 1 3", False),
            ("x3/2,2,21/x3 2 4", False),
            ("x3/2,2,21/1,1,2 2 4", True),
            ("x3/1,1,x/1,1,1 2 6", False),
        ],
        ids=[
            "by placing",
            "by moving",
            "blocked",
            "the threat is the next player's",
            "would uncover the opponent's road",
            "would make both roads",
            "already won",
        ],
    )
    def test_the_call(self, tps, called):
        assert from_tps(tps).is_tak() is called

    def test_a_threat_needs_a_piece_that_can_carry_it_out(self):
        board = "x3/x2,1C/1,1,2S 2 5"
        assert from_tps(board, capstones=1).is_tak()
        assert not from_tps(board.replace("1C", "1S"), capstones=1).is_tak()


class TestDrawRules:
    def test_both_are_off_by_default(self):
        assert not after(from_tps(TWO_CORNERS), f"{SHUFFLE} " * 20).is_terminal()

    @pytest.mark.parametrize("repetitions", [2, 3, 5])
    def test_a_position_draws_when_it_occurs_that_often(self, repetitions):
        *moves, last = SHUFFLE.split() * (repetitions - 1)
        state = after(from_tps(TWO_CORNERS, repetitions=repetitions), " ".join(moves))
        assert state.outcome() is None
        assert state.apply(last).outcome() == drawn_by("repetition")
        assert state.apply(last).legal_moves() == ()

    def test_the_same_board_with_the_other_player_to_move_is_another_position(self):
        start = from_tps("x2,2/x3/11,x2 1 3", repetitions=2)
        state = after(start, "2a1+ c3- a2- c2+ a2-")
        assert state.tps() == "x2,2/x3/11,x2 2 5"
        assert not state.is_terminal()

    def test_no_progress_counts_plies(self):
        state = after(from_tps(TWO_CORNERS, no_progress=3), "a1+ c3-")
        assert state.outcome() is None
        assert state.apply("a2-").outcome() == drawn_by("no-progress")

    @pytest.mark.parametrize("progress", ["b3", "a2>"], ids=["placing", "flattening"])
    def test_progress_starts_the_count_again(self, progress):
        start = from_tps("x2,2/x,2S,x/1C,x2 1 3", capstones=1, no_progress=3)
        state = after(start, f"a1+ c3- {progress} c2-")
        state = state.apply("b3<" if progress == "b3" else "b2<")
        assert state.outcome() is None
        assert state.apply("c1+").outcome() == drawn_by("no-progress")

    def test_moving_a_wall_is_no_progress(self):
        state = from_tps("x2,2/x3/1S,x2 1 2", no_progress=1).apply("a1+")
        assert state.outcome() == drawn_by("no-progress")

    def test_a_road_on_the_same_move_comes_first(self):
        state = from_tps("x3/2,2,1/1,1,x 1 4", no_progress=1).apply("c2-")
        assert state.outcome().reason == "road"

    def test_no_move_follows_a_draw(self):
        state = from_tps(TWO_CORNERS, no_progress=1).apply("a1+")
        with pytest.raises(IllegalMoveError, match="the game is over"):
            state.apply("b2")


def test_there_are_no_scores_before_the_end():
    with pytest.raises(bg.BoardGamesError, match="not over"):
        Tak().start().scores()
