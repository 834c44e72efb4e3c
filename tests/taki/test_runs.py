"""Taki runs: opening, going on, closing, leaving open and taking over."""

import pytest

from tests.taki.helpers import after, counts, deal, deal116, in_force, legal

SUPER_CHOICES = {"super:r", "super:y", "super:g", "super:b"}
COLOR_CHOICES = {"color:r", "color:y", "color:g", "color:b"}


def left_open(*hands, **options):
    """Seat 0 has left a red run open on a 5, and these hands follow."""
    return after(deal("rtaki r5 r6 y1 y3", *hands, **options), "rtaki r5 leave")


def test_a_taki_opens_a_run_of_its_color():
    state = after(deal("gtaki g1 r1 b1", top="rtaki"), "gtaki")
    assert (state.player, state.run.color, legal(state)) == (0, "g", {"g1", "leave"})


def test_a_super_taki_is_a_taki_of_the_chosen_color():
    state = deal("super g1 r1 b1", super_taki="choose")
    assert legal(state) == SUPER_CHOICES | {"r1"}
    assert legal(after(state, "super:g")) == {"g1", "leave"}


def test_a_super_taki_is_a_taki_of_the_inherited_color():
    state = deal("super g1 r1 b1", super_taki="inherit")
    assert legal(state) == {"super", "r1"}
    assert legal(after(state, "super")) == {"r1", "leave"}


def test_with_no_color_to_inherit_a_super_taki_chooses():
    state = after(deal("king super g1 b1", super_taki="inherit"), "king")
    assert legal(state) == SUPER_CHOICES | {"g1", "b1", "pass"}


def test_a_super_taki_shows_the_face_taki():
    state = after(deal("super g1 g3", "btaki b7 g4"), "super:g leave")
    assert legal(state) == {"btaki", "g4"}


def test_the_player_goes_on_with_any_number_of_cards_of_that_color():
    state = after(deal("rtaki r1 rstop r+2 rtaki r9 g9 g1"), "rtaki r1 rstop r+2 rtaki r9")
    assert (state.player, legal(state)) == (0, {"close", "leave"})


@pytest.mark.parametrize("super_taki", ["choose", "inherit"])
def test_a_super_taki_inside_a_run_keeps_the_color(super_taki):
    state = after(deal("rtaki super r1 g1 g3", super_taki=super_taki), "rtaki")
    assert legal(state) == {"super", "r1", "leave"}
    assert legal(after(state, "super")) == {"r1", "leave"}


@pytest.mark.parametrize(
    ("dealer", "cards"), [(deal, "gtaki king wild"), (deal116, "gtaki king +3 breaker")]
)
def test_another_taki_king_wild_plus_three_breaker_and_draw_are_not_allowed(dealer, cards):
    assert legal(after(dealer(f"rtaki {cards}", free_draw=True), "rtaki")) == {"leave"}


def test_color_is_allowed_and_ends_and_closes_the_run():
    state = after(deal("rtaki color g1 g3"), "rtaki")
    assert legal(state) == COLOR_CHOICES | {"leave"}
    state = after(state, "color:r")
    assert (state.player, state.run, in_force(state)) == (1, None, ("r", None))


@pytest.mark.parametrize(
    ("last", "player", "debt"),
    [("r5", 1, 0), ("r+2", 1, 2), ("rstop", 2, 0), ("rdir", 3, 0), ("r+", 0, 0)],
)
def test_at_close_the_last_card_acts(last, player, debt):
    state = after(deal(f"rtaki {last} g1 g3", seats=4), f"rtaki {last} close")
    assert (state.player, state.debt, state.run) == (player, debt, None)


@pytest.mark.parametrize("end", ["close", "leave"])
@pytest.mark.parametrize("earlier", ["r+2", "rstop", "rdir", "r+"])
def test_the_cards_before_the_last_never_act(earlier, end):
    state = after(deal(f"rtaki {earlier} r5 g1 g3"), f"rtaki {earlier} r5 {end}")
    assert (state.player, state.debt, state.direction) == (1, 0, 1)


@pytest.mark.parametrize("moves", ["rtaki", "super:r", "rtaki r5 rtaki", "rtaki r5 super"])
def test_a_run_cannot_be_closed_on_a_taki_or_super_taki(moves):
    state = after(deal("rtaki rtaki super r5 g1 g3"), moves)
    assert legal(state) & {"close", "leave"} == {"leave"}


@pytest.mark.parametrize("last", ["r+2", "rstop", "rdir", "r+"])
def test_a_run_cannot_be_left_open_on_an_action_card(last):
    assert legal(after(deal(f"rtaki {last} g1 g3"), f"rtaki {last}")) == {"close"}


def test_emptying_the_hand_wins_without_close():
    assert after(deal("rtaki r1 r+2", rounds=1), "rtaki r1! r+2").scores() == (1, 0, 0)


def test_on_a_last_plus_the_run_closes_by_itself_and_its_player_must_draw():
    state = after(deal("rtaki r+"), "rtaki! r+")
    assert (state.run, legal(state)) == (None, {"draw"})
    state = after(state, "draw")
    assert (state.player, counts(state)) == (1, (1, 3, 3))


def test_after_a_closed_run_a_card_of_its_color_is_just_a_card():
    state = after(deal("rtaki r5 g1 g3", "r1 r3 g4"), "rtaki r5 close r1")
    assert (state.player, state.run) == (2, None)


def test_facing_an_open_run_you_take_an_ordinary_turn():
    state = left_open("r1 g5 king g1", free_draw=True)
    assert (state.player, legal(state)) == (1, {"r1", "g5", "king", "draw"})


def test_a_card_of_the_runs_color_takes_it_over_to_be_closed_or_left_in_turn():
    state = after(left_open("r1 r3 g1 g3"), "r1")
    assert (state.player, legal(state)) == (1, {"r3", "close", "leave"})
    assert after(state, "r3 close").run is None
    assert after(state, "r3 leave").run.color == "r"


def test_an_action_card_that_takes_a_run_over_waits_for_close():
    state = after(left_open("r+2 g1 g3"), "r+2")
    assert (state.debt, legal(state)) == (0, {"close"})
    assert after(state, "close").debt == 2


@pytest.mark.parametrize(
    ("move", "edition", "player"),
    [
        ("g5", "house", 2),
        ("color:r", "house", 2),
        ("wild:left", "house", 2),
        ("king", "house", 1),
        ("+3", "shafir116", 2),
        ("breaker", "shafir116", 2),
    ],
)
def test_any_other_play_closes_an_open_run_and_acts_as_usual(move, edition, player):
    state = after(left_open(f"{move.partition(':')[0]} g1 g3", edition=edition), move)
    assert (state.player, state.run) == (player, None)


@pytest.mark.parametrize(
    ("move", "super_taki", "color"),
    [("super:g", "choose", "g"), ("super:r", "choose", "r"), ("super", "inherit", "r")],
)
def test_a_super_taki_on_an_open_run_opens_a_run_of_its_own(move, super_taki, color):
    state = after(left_open("super g1 g3", super_taki=super_taki), f"{move} leave draw")
    # Seat 0 played in the old run only, so this one is still open for it.
    assert (state.player, state.run.color) == (0, color)


def test_a_taki_of_another_color_on_an_open_taki_opens_a_run_of_its_own():
    state = after(deal("rtaki g1 g3", "btaki b1 r1 g4"), "rtaki leave btaki")
    assert legal(state) == {"b1", "leave"}


def test_drawing_leaves_a_run_open():
    state = after(left_open("g1", "r1 r3 g3 g4"), "draw r1")
    assert (state.player, legal(state)) == (2, {"r3", "close", "leave"})


def test_a_run_closes_when_the_turn_comes_back_to_the_seat_that_opened_it():
    state = after(left_open(), "draw draw")
    assert (state.player, state.run) == (0, None)
    assert after(state, "r6").player == 1


def test_a_run_that_was_taken_over_still_closes_for_anyone_who_played_in_it():
    state = after(left_open("r1 g1 g3"), "r1 leave")
    assert state.run is not None
    assert after(state, "draw").run is None


def test_a_super_taki_inside_a_run_that_was_taken_over_does_not_renew_it():
    state = after(left_open("r1 super g1 g3"), "r1 super leave draw")
    assert (state.player, state.run) == (0, None)
