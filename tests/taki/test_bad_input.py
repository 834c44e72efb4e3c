"""Bad options, deals and moves raise the library's errors, which give the cause."""

import re

import pytest

import boardgames as bg
from boardgames.taki import Taki, TakiMove
from tests.taki.helpers import after, deal, deal116, with_pile_of


def raises(error, cause):
    return pytest.raises(error, match=re.escape(cause))


def reason(state, move):
    with pytest.raises(bg.IllegalMoveError) as refusal:
        state.apply(move)
    return refusal.value.reason


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("seats", 1),
        ("seats", 11),
        ("seats", "four"),
        ("hand_size", 0),
        ("rounds", 0),
        ("edition", "german"),
        ("super_taki", "keep"),
        ("after_plus", "any"),
        ("plus_three", True),
        ("free_draw", "maybe"),
        ("last_card", "never"),
        ("scoring", "money"),
        ("card_points", {"5": 20}),
        ("card_points", {"king": -1}),
        ("card_points", {"king": "many"}),
        ("card_points", 10),
    ],
)
def test_a_bad_value_is_refused_with_the_option_and_the_value(name, value):
    with raises(bg.OptionError, name) as refusal:
        Taki(**{name: value})
    assert repr(value) in str(refusal.value)


def test_an_unknown_option_suggests_the_nearest():
    with raises(bg.OptionError, "unknown option 'handsize'; did you mean 'hand_size'?"):
        Taki(handsize=5)


@pytest.mark.parametrize(("seats", "most"), [(4, 25), (8, 12), (10, 10)])
def test_at_most_103_cards_are_dealt(seats, most):
    assert Taki(seats=seats, hand_size=most).hand_size == most
    with raises(bg.OptionError, f"with {seats} seats hand_size is at most {most}"):
        Taki(seats=seats, hand_size=most + 1)


def test_a_bad_seed_or_seat_is_refused():
    with raises(bg.OptionError, "a seed must be a whole number"):
        Taki().start(seed="7")
    with raises(bg.OptionError, "seat must be from 0 to 2"):
        deal("r5").view(3)


@pytest.mark.parametrize(
    ("change", "error", "cause"),
    [
        ({"hands": [["r5"]]}, bg.OptionError, "the game has 2 seats, but the deal has 1 hand"),
        ({"hands": [["r5"], []]}, bg.OptionError, "every hand needs at least one card"),
        ({"hands": ["r5", "g3"]}, bg.OptionError, "a list of names, not as 'r5'"),
        ({"hands": [["r5"], 3]}, bg.OptionError, "a list of names, not as 3"),
        ({"hands": "r5 / g3"}, bg.OptionError, "a list of hands, not as 'r5 / g3'"),
        ({"hands": None}, bg.OptionError, "a list of hands, not as None"),
        ({"hands": [["r2"], ["g3"]]}, bg.NotationError, "cannot read 'r2' as a card"),
        ({"hands": [[5], ["g3"]]}, bg.NotationError, "cannot read 5 as a card"),
        ({"hands": [["+3"], ["g3"]]}, bg.OptionError, "the house deck has 0 cards named +3"),
        ({"top": "king"}, bg.OptionError, "the leading card must have a color"),
        ({"top": "r5", "draw": ["r5"]}, bg.OptionError, "2 cards named r5, and the deal uses 3"),
        ({"draw": "b1"}, bg.OptionError, "a list of names, not as 'b1'"),
        ({"draw": None}, bg.OptionError, "a list of names, not as None"),
        ({"seed": 1.5}, bg.OptionError, "a seed must be a whole number"),
    ],
)
def test_a_bad_arranged_deal_is_refused(change, error, cause):
    with raises(error, cause):
        Taki(seats=2).arrange(**{"hands": [["r5"], ["g3"]], "top": "r7"} | change)


def test_at_most_103_cards_are_arranged_in_hands():
    game = Taki(seats=2)
    top, *rest = game.deck
    assert len(game.arrange([rest[:52], rest[52:103]], top).pile) == 8
    with raises(bg.OptionError, "at most 103 cards"):
        game.arrange([rest[:52], rest[52:104]], top)


@pytest.mark.parametrize("text", ["", "r5 / g3 | r7", "r5 / g3 | r7 | b1 | x"])
def test_an_unreadable_position_is_refused(text):
    with raises(bg.NotationError, f"cannot read {text!r} as a deal"):
        Taki(seats=2).read_position(text)


def test_only_a_start_can_be_written_as_a_position():
    state = after(deal("g1"), "draw")
    with raises(bg.BoardGamesError, "in which nobody has moved"):
        state.game.write_position(state)


@pytest.mark.parametrize(
    "text", ["", "r2", "x5", "a1", "r5!!", "!", "draw!", "r5:g", "color:", "color:x", "wild:r"]
)
def test_unreadable_notation_is_refused(text):
    with raises(bg.NotationError, f"cannot read {text!r} as a Taki move"):
        deal("r5").apply(text)


def test_a_move_from_another_game_is_refused():
    move = bg.load("tapatan").start().legal_moves()[0]
    assert reason(deal("r5"), move) == f"it is of type {type(move).__name__}, not a Taki move"
    assert reason(deal("r5"), None) == "it is of type NoneType, not a Taki move"


def test_a_move_built_by_hand_is_judged_like_its_notation():
    state = deal("r5 g1 g3")
    assert state.apply(TakiMove("play", "r5")) == state.apply("r5")
    assert reason(state, TakiMove("play", "g1")) == "green 1 does not match red or 7"
    assert reason(state, TakiMove("play", "b1")) == "you hold no blue 1"


def test_a_move_cannot_be_built_from_a_card_that_does_not_exist():
    with raises(bg.NotationError, "cannot read 'r2' as a card"):
        TakiMove("play", "r2")


@pytest.mark.parametrize(
    "move",
    [TakiMove("play"), TakiMove("draw", call=True), TakiMove("draw", "r5")],
    ids=repr,
)
def test_a_malformed_move_is_not_blamed_on_a_rule(move):
    assert reason(deal("r5 g1 g3"), move) == f"Taki has no move {move!r}"


@pytest.mark.parametrize(
    ("hand", "moves", "why"),
    [
        ("r5", "g7", "you hold no green 7"),
        ("r5 g1", "g1", "green 1 does not match red or 7"),
        ("r5", "draw", "you may draw only when you have nothing to play"),
        ("r5", "pass", "you may pass only after your King, or to answer a +3"),
        ("r5", "close", "you are not playing a run"),
        ("r5", "leave", "you are not playing a run"),
        ("r5", "r5!", "the call goes only with a play that leaves you one card"),
        ("wild g1", "wild:left!", "there is no call on a Wild here"),
        ("wild", "wild", "choose one of wild:left, wild:right"),
        ("color", "color", "choose one of color:r, color:y, color:g, color:b"),
        ("color g1 g3", "color:g y8", "yellow 8 does not match green"),
        ("king g1 g3", "king draw", "after a King you play any card or pass"),
        ("r+ g+ g1", "r+ g+", "only a red card may follow your Plus"),
        ("r+2 g1 g3", "r+2 y8", "you owe 2 cards: play a +2 or a King, or draw them"),
        ("rtaki g1 g3", "rtaki draw", "you cannot draw inside a run"),
        ("rtaki g1 g3", "rtaki g1", "a red run takes only red cards, a Super Taki or a Color"),
        ("rtaki g1 g3", "rtaki close", "a run cannot be closed on a Taki"),
        ("rtaki rstop g1", "rtaki rstop! leave", "a run cannot be left open on a Stop"),
        ("rtaki super g1", "rtaki super:g", "it keeps the color in force, so play just super"),
    ],
)
def test_a_refusal_says_why(hand, moves, why):
    *before, refused = moves.split()
    state = after(deal(hand), " ".join(before))
    assert why in reason(state, refused)
    with raises(bg.IllegalMoveError, why):
        state.view(state.player).check_move(refused)


def test_a_refusal_says_why_under_other_options():
    assert "is not called" in reason(deal("r5 g1", last_card="auto"), "r5!")
    assert "nothing to draw" in reason(with_pile_of(0, deal("r5", free_draw=True)), "draw")
    asked = after(deal116("+3 g1 g3"), "+3")
    assert reason(asked, "draw") == "only a Breaker stops a +3; without one, pass"
    assert reason(asked, "breaker") == "you hold no Breaker"


def test_no_move_is_taken_after_the_end_or_out_of_turn():
    assert reason(after(deal("r5", rounds=1), "r5"), "draw") == "the game is over"
    with raises(bg.IllegalMoveError, "it is not this seat's turn"):
        deal("r5", "r1").view(1).check_move("r1")


def test_notation_is_not_taken_for_an_action():
    with pytest.raises(bg.NotationError, match="parse_move reads notation"):
        TakiMove("r5")
