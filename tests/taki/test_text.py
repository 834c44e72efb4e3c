"""The table and the moves in words."""

import pytest

from boardgames.taki.text import narrate, situation
from tests.taki.helpers import after, deal, deal116, with_pile_of

NAMES = ["Ann", "Ben", "Cy"]


def told(state, moves):
    return " ".join(narrate(after(state, moves).view(None), NAMES))


def test_a_state_shows_every_hand():
    assert str(after(deal("rdir g1 g3", "king", "b1 r4"), "rdir")).splitlines() == [
        "Round 1 of 6, play goes down the seats, 105 cards to draw.",
        "Top card rdir. Next comes a red card or a Change Direction.",
        "  Seat 0 (0 points): g1 g3",
        "  Seat 1 (0 points): king",
        "> Seat 2 (0 points): r4 b1",
    ]


def test_a_view_shows_its_own_hand_and_counts_the_others():
    assert str(deal("r5 g1", "king", "b1 r4", scoring="pyramid").view(2)).splitlines() == [
        "Pyramid, play goes up the seats, 106 cards to draw.",
        "Top card r7. Next comes a red card or a 7.",
        "> Seat 0 (hand of 2): 2 cards",
        "  Seat 1 (hand of 1): 1 card",
        "  Seat 2 (hand of 2): r4 b1",
    ]


def test_a_finished_game_shows_the_points_and_nobody_to_move():
    assert str(after(deal("r5", "g1", seats=2, rounds=1), "r5")).splitlines() == [
        "Round 1 of 1, 109 cards to draw.",
        "Top card r5.",
        "  Seat 0 (-100 points): no cards",
        "  Seat 1 (1 point): g1",
    ]


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("color:g", "Next comes a green card."),
        ("r+2", "Bea must draw 2 cards, or play a +2 or a King."),
        ("r+", "After a Plus, you must play another red card, or draw."),
        ("king", "Any card can be played."),
        ("rtaki", "A red run: you can play many red cards in a row."),
        (
            "rtaki leave",
            "Next comes a red card or a Taki. The run is still open, so many red cards can follow.",
        ),
        ("+3", "You played a +3. Everyone else draws 3 cards, unless someone has a Breaker."),
    ],
)
def test_the_situation_says_what_the_seat_to_move_faces(moves, words):
    state = deal116("color r+2 r+ king rtaki +3", after_plus="same-color")
    assert situation(after(state, moves), ["you", "Bea", "Cy"]) == words


@pytest.mark.parametrize(
    ("hand", "moves", "words"),
    [
        ("r5 g1 g3", "r5", "Ann played red 5."),
        ("g1", "draw", "Ann drew 1 card."),
        ("r+2 g1 g3", "r+2 draw", "Ben drew 2 cards."),
        ("rstop g1 g3", "rstop", "Ann played red Stop. Ben missed a turn."),
        ("color g1 g3", "color:b", "Ann played Color and chose blue."),
        ("super g1 g3", "super:y", "Ann played Super Taki and chose yellow."),
        ("wild g1 g3", "wild:left", "Ann played Wild and passed the hands toward Ben."),
        (
            "wild g1 g3",
            "wild:right",
            "Ann played Wild and passed the hands toward Cy.",
        ),
        ("king g1 g3", "king pass", "Ann passed."),
        ("rtaki g1 g3", "rtaki leave", "Ann left the run open."),
        ("rtaki rstop g1 g3", "rtaki rstop close", "Ann closed the run. Ben missed a turn."),
        ("r+ r3 g1 g3", "r+ r3", "Ann played red 3. Ben drew 3 cards. Cy drew 3 cards."),
        ("r5 g1", "r5!", 'Ann played red 5, calling "last card".'),
        ("r5 g1", "r5", 'Ann played red 5. Ann did not call "last card", and drew 4 cards.'),
        ("r5", "r5", "Ann played red 5. Ann went out and won the round."),
    ],
)
def test_a_move_is_told_with_what_came_of_it(hand, moves, words):
    assert told(deal(hand), moves) == words


def test_a_wild_that_ends_the_round_is_not_said_to_move_the_hands():
    assert told(deal("wild"), "wild:left") == "Ann played Wild. Ann went out and won the round."


def test_a_wild_that_finishes_a_pyramid_hand_does_move_the_hands():
    assert told(deal("king wild", scoring="pyramid"), "king! wild:left") == (
        "Ann played Wild and passed the hands toward Ben. "
        "Ann finished a hand, and drew a new one of 1 card."
    )


def test_the_answers_to_a_plus_three_are_told():
    state = deal116("+3 g1 g3", "breaker g4 g5")
    assert told(state, "+3 breaker") == "Ben played Breaker. Ann drew 3 cards."
    assert told(state, "+3 pass pass") == "Cy passed. Ben drew 3 cards. Cy drew 3 cards."


def test_a_short_draw_is_told_as_it_was():
    assert told(with_pile_of(0, deal("g1")), "draw") == "Ann found nothing to draw."
    assert told(with_pile_of(0, deal("r+2 g1 g3")), "r+2 draw") == "Ben drew 1 card."


def test_before_the_first_move_there_is_nothing_to_tell():
    assert narrate(deal("r5"), NAMES) == []
