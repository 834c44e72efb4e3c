"""The editions, their decks, and the notation."""

from collections import Counter

import pytest

import boardgames as bg
from boardgames.taki import Taki, TakiMove
from tests.taki.helpers import EDITIONS, after, deal, legal

FACES = ["1", "3", "4", "5", "6", "7", "8", "9", "+2", "stop", "dir", "+", "taki"]
COLORED = {color + face: 2 for color in "rygb" for face in FACES}
BY_EDITION = ("super_taki", "after_plus", "plus_three", "free_draw", "rounds")


def settings_of(game):
    return tuple(getattr(game, name) for name in BY_EDITION)


@pytest.mark.parametrize(
    ("edition", "size", "colorless"),
    [
        ("house", 112, {"color": 2, "super": 2, "king": 2, "wild": 2}),
        ("shafir112", 112, {"color": 4, "super": 2, "king": 2}),
        ("shafir116", 116, {"color": 4, "super": 2, "king": 2, "+3": 2, "breaker": 2}),
    ],
)
def test_a_deck_is_two_of_each_colored_card_and_the_editions_colorless(edition, size, colorless):
    deck = Taki(edition=edition).deck
    assert len(deck) == size
    assert Counter(deck) == COLORED | colorless


@pytest.mark.parametrize(
    ("edition", "defaults"),
    [
        ("house", ("choose", "same-color", "others", False, 6)),
        ("shafir112", ("inherit", "any-match", "off", True, 1)),
        ("shafir116", ("inherit", "any-match", "off", True, 1)),
    ],
)
def test_an_edition_sets_the_defaults(edition, defaults):
    assert settings_of(Taki(edition=edition)) == defaults


def test_the_default_edition_is_house():
    assert bg.load("taki") == Taki(edition="house")


@pytest.mark.parametrize("edition", EDITIONS)
def test_all_editions_deal_eight_to_four_seats_with_the_call_and_for_points(edition):
    game = Taki(edition=edition)
    assert (game.hand_size, game.seats, game.last_card, game.scoring) == (8, 4, "call", "points")


def test_each_option_can_be_overridden_but_the_deck_comes_from_the_edition_alone():
    chosen = ("choose", "same-color", "everyone", False, 3)
    game = Taki(edition="shafir116", **dict(zip(BY_EDITION, chosen, strict=True)))
    assert settings_of(game) == chosen
    assert game.deck == Taki(edition="shafir116").deck


def test_a_colored_cards_move_is_its_name():
    hand = "r5 r+2 rstop rdir r+ rtaki"
    assert legal(deal(hand)) == set(hand.split())


def test_color_super_taki_and_wild_are_written_with_their_choice():
    choices = {f"{card}:{color}" for card in ("color", "super") for color in "rygb"}
    assert legal(deal("color super wild")) == choices | {"wild:left", "wild:right"}


@pytest.mark.parametrize(
    "notation",
    ["r5", "r5!", "g+", "b+2!", "+3", "breaker!", "king", "super", "super:y", "color:g!",
     "wild:left", "draw", "pass", "close", "leave"],
)  # fmt: skip
def test_a_move_is_written_as_it_is_read(notation):
    move = deal("r5").parse_move(notation)
    assert str(move) == notation
    assert eval(repr(move), {"TakiMove": TakiMove}) == move


@pytest.mark.parametrize(
    ("typed", "notation"), [(" R5 ! ", "r5!"), ("Color: Green", "color:g"), ("DRAW", "draw")]
)
def test_case_and_spaces_do_not_matter(typed, notation):
    assert str(deal("r5").parse_move(typed)) == notation


def test_two_copies_of_a_card_make_one_move_which_plays_one_of_them():
    state = deal("r5 r5 g1")
    assert [str(move) for move in state.legal_moves()] == ["r5"]
    assert after(state, "r5").hands[0] == ("r5", "g1")
