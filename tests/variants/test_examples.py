"""The rule of each example."""

import pytest
from line_games import Picaria, Shisima, TantFant, Tsoro
from tak_variants import LayDown, NoWalls, PieRule
from taki_variants import DrawUntilPlayable, NewCards, PlayOn, Teams

import boardgames as bg
from boardgames.analysis import solve
from boardgames.tak import Piece, Tak
from boardgames.taki import Taki
from boardgames.tapatan import Tapatan
from tests.games import Nim
from tests.variants.rules import after, deal, legal

SMALL = Tak(size=3)


def test_no_walls_leaves_every_other_move():
    state = after(NoWalls().start(), "a1 e5")
    assert legal(state) == [move for move in legal(state.base) if not move.startswith("S")]
    assert "Sc3" in legal(state.base)


def test_a_wall_is_laid_flat_once_by_its_owner():
    state = after(LayDown().start(), "a1 e5 Sc3 Sd3 Sb2 a2")
    assert [move for move in legal(state) if "lay" in move] == ["lay b2", "lay c3"]
    laid = state.apply("lay c3")
    assert (laid.stack("c3"), laid.player) == ((Piece(0, "flat"),), 1)
    assert laid.reserve(0) == state.reserve(0)
    assert "lay d3" in legal(laid)
    with pytest.raises(bg.IllegalMoveError, match="lay b2"):
        after(laid, "a3,lay b2")


def test_a_laid_wall_completes_a_road():
    state = after(LayDown(SMALL).start(), "c3,a1,Sb1,b3,c1,b2,lay b1")
    assert (state.outcome().winners, state.outcome().reason) == ((0,), "road")


def test_the_swap_is_offered_once_after_the_first_move():
    start = PieRule().start()
    assert "swap" not in legal(start)
    assert legal(start.apply("a1")) == [*legal(start.base.apply("a1")), "swap"]
    for moves in ("a1 swap", "a1 swap e5", "a1 e5 c3"):
        assert "swap" not in legal(after(start, moves))


@pytest.mark.parametrize(
    ("base", "first", "rest"),
    [(SMALL, "c3", "a1 b1 b3 c1"), (Tapatan(), "a1", "a2 b1 b2 c1")],
    ids=["tak", "tapatan"],
)
def test_the_swap_gives_the_second_player_the_first_side_and_its_win(base, first, rest):
    start = PieRule(base).start().apply(first)
    assert start.apply("swap").player == 0
    kept, swapped = after(start, rest), after(start, f"swap {rest}")
    assert (kept.scores(), swapped.scores()) == ((1, 0), (0, 1))
    assert swapped.outcome().points == (kept.outcome().points and kept.outcome().points[::-1])


def test_the_swap_exchanges_hidden_hands():
    state = deal(PieRule(Taki(seats=2)), "r5 g1 g3", "b1 b3").apply("r5")
    assert state.view(1).hand == ("b1", "b3")
    assert [state.apply("swap").view(seat).hand for seat in (0, 1)] == [("b1", "b3"), ("g1", "g3")]


@pytest.mark.parametrize(("base", "winner"), [(Tapatan(), None), (Nim(), 1)], ids=str)
def test_under_the_pie_rule_the_first_player_cannot_force_a_win(base, winner):
    assert solve(base).value().winner == 0
    assert solve(PieRule(base)).value().winner == winner


def test_the_pie_rule_needs_two_seats():
    assert PieRule(Taki()).seats == 2
    with pytest.raises(bg.OptionError, match="PieRule needs seats=2"):
        PieRule(Taki(seats=3))


def test_a_player_draws_until_a_card_can_be_played():
    state = deal(DrawUntilPlayable(Taki(seats=2)), "g1 g3", "b1 b3", draw="b4 y5 r6")
    for _ in range(3):
        assert (state.player, legal(state)) == (0, ["draw"])
        state = state.apply("draw")
    assert (state.player, legal(state)) == (0, ["r6"])


def test_a_debt_is_still_drawn_at_once():
    state = after(deal(DrawUntilPlayable(Taki(seats=2)), "r+2 g1 g3", "b1 b3"), "r+2 draw")
    assert (state.player, len(state.hands[1])) == (0, 4)


def test_a_plus_four_adds_to_a_debt_and_sets_the_color():
    state = deal(NewCards(seats=2), "r+2 g1 g3", "+4 b1 b3")
    owing = after(state, "r+2 +4:b")
    assert (owing.debt, owing.color, legal(owing)) == (6, "b", ["draw"])
    assert len(owing.apply("draw").hands[0]) == 8


def test_hands_are_swapped_with_the_chosen_seat():
    state = deal(NewCards(seats=3), "swap g1 g3", "b1 b3", "y1")
    assert legal(state) == ["swap:1", "swap:2"]
    swapped = state.apply("swap:2")
    assert (swapped.hands, swapped.player) == ((("y1",), ("b1", "b3"), ("g1", "g3")), 1)


def test_new_cards_are_in_the_deck_and_are_scored():
    assert NewCards().deck == (*Taki().deck, *["+4"] * 4, *["swap"] * 2)
    assert deal(NewCards(seats=2, rounds=1), "r5", "+4 swap").apply("r5").points()[1] == 70


def test_the_others_play_on_for_their_places():
    state = deal(PlayOn(), "r1 r3", "r4", "g8 g9 b9", "r5")
    state = after(state, "r1! r4 draw")
    assert (state.out, state.outcome(), state.player) == ((1,), None, 3)
    outcome = after(state, "r5 r3").outcome()
    assert (outcome.points, outcome.winners, outcome.reason) == ((1, 3, 0, 2), (1,), "places")


def test_a_seat_that_is_out_is_passed_over():
    state = after(deal(PlayOn(Taki(seats=3)), "r1", "r4 r5 r6", "rstop r8 r9"), "r1 r4 rstop")
    assert (state.player, state.others()) == (2, (1,))


def test_partners_share_the_result():
    state = deal(Teams(Taki(rounds=1)), "r5", "b1", "king wild", "b3").apply("r5")
    totals = state.base.points()
    assert state.outcome().points == (totals[0] + totals[2], totals[1] + totals[3]) * 2
    assert state.scores() == ((0, 0.5) if totals[0] + totals[2] > 4 else (0.5, 0)) * 2


@pytest.mark.parametrize(
    ("game", "positions", "winner", "plies"),
    [
        (TantFant(), 3_080, None, None),
        (Shisima(), 3_200, None, None),
        (Tsoro(), 815, None, None),
        (Picaria(), 82_988, 0, 5),
    ],
    ids=str,
)
def test_the_line_games_have_their_known_values(game, positions, winner, plies):
    solution = solve(game)
    value = solution.value()
    assert (solution.positions, value.winner, value.plies) == (positions, winner, plies)


def test_in_tant_fant_only_the_own_home_row_does_not_count():
    start = TantFant().start()
    assert not after(start, "a1-a2 c3-c2 a2-a1").is_terminal()
    assert start.game.read_position("XX./OOX/O.. X").apply("c2-c3").outcome().winners == (0,)


def test_in_shisima_a_line_goes_through_the_center():
    state = after(Shisima().start(), "sw-w n-c se-e c-n")
    assert legal(state.apply("s-c")) == []
    assert set(state.apply("s-c").line()) == {"w", "c", "e"}


def test_in_tsoro_a_token_jumps_and_takes_nothing():
    placed = "top a2 b2 c2 c1 b1"
    state = after(Tsoro().start(), placed)
    assert legal(state) == ["top-a1", "c1-a1"]
    assert state.apply("top-a1").owner("a2") == 1
    assert legal(after(Tsoro(jump=False).start(), placed)) == ["pass"]


def test_in_picaria_three_neighbors_on_a_diagonal_win():
    start = Picaria().start()
    assert after(start, "a1 c1 sw c2 b2").outcome().winners == (0,)
    assert not after(start, "a1 c1 c3 c2 b2").is_terminal()
