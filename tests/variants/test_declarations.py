"""Boards and cards as data."""

import attrs
import pytest
from line_games import Tsoro

import boardgames as bg
from boardgames.analysis import solve
from boardgames.taki import CardType, Taki
from boardgames.tapatan import Achi, Board, LineGame, Tapatan
from tests.variants.rules import FourInARow, OddCards, after, deal, legal

ROW = {"points": {name: (x, 0) for x, name in enumerate("abcdefg")}, "paths": ["a b c d e f g"]}


def with_cards(*cards):
    return type("Mine", (Taki,), {"cards": (*Taki.cards, *cards)})


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"paths": ["a b x"]}, "unknown point 'x'"),
        ({"paths": ["a b a"]}, "has a twice"),
        ({"paths": ["a"]}, "two or more points"),
        ({"paths": ["a b"]}, "nobody could win"),
        ({"paths": "a b c"}, "are lists such as"),
        ({"paths": [{"a", "b", "c"}]}, "are lists such as"),
        ({"lines": ["a b z"]}, "unknown point 'z'"),
        ({"start": ("a b", "b c")}, "both seats start on b"),
        ({"start": ("a",)}, "two seats"),
        ({"points": ["a", "b"]}, "must map 2 to 100 names"),
        ({"points": {f"p{n}": (n, 0) for n in range(101)}}, "must map 2 to 100 names"),
        ({"points": ROW["points"] | {"a-b": (9, 0)}}, "'a-b' is none"),
        ({"points": ROW["points"] | {"pass": (9, 0)}}, "'pass' is none"),
        ({"points": ROW["points"] | {"h": (0, 0)}}, "a and h are both at"),
        ({"points": ROW["points"] | {"h": (0, 0.01)}}, "too close together"),
        ({"points": ROW["points"] | {"h": (0, float("nan"))}}, "needs two numbers"),
    ],
)
def test_a_bad_board_names_its_cause(changes, complaint):
    with pytest.raises(bg.OptionError, match=complaint):
        Board(**ROW | changes)


def test_a_line_game_needs_a_board_that_holds_its_tokens():
    with pytest.raises(bg.OptionError, match="needs a board"):
        LineGame()
    with pytest.raises(bg.OptionError, match="7 points cannot hold 4 tokens each"):
        Tsoro(tokens=4)
    with pytest.raises(bg.OptionError, match="2 tokens start on the board"):
        type("Mine", (LineGame,), {"board": Board(**ROW, start=("a b", ""))})(tokens=1)


@pytest.mark.parametrize("game", [Tapatan(jump=True), Achi(misere=True, blocked="lose")], ids=str)
def test_tapatan_s_board_gives_the_same_game(game):
    options = {name: getattr(game, name) for name in ("tokens", "jump", "misere", "blocked")}
    ours, theirs = solve(type("Mine", (LineGame,), {"board": game.board})(**options)), solve(game)
    assert (ours.positions, ours.value()) == (theirs.positions, theirs.value())


def test_a_board_knows_what_a_jump_passes_over():
    between = Tsoro().board.between
    assert [between("a1", "top"), between("a1", "a2"), between(None, "a1")] == ["a2", None, None]


def test_a_board_s_own_lines_win_and_a_seat_places_what_did_not_start():
    state = after(FourInARow().start(), "b1 a2 c1 b2")
    assert (state.outcome(), state.reserve(0), state.reserve(1)) == (None, 1, 2)
    assert state.apply("d1").outcome().winners == (0,)


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: CardType("Big Card"), "needs a face of"),
        (lambda: CardType("draw"), "the name of a move"),
        (lambda: CardType("x", then="back"), "choose from next, skip"),
        (lambda: CardType("x", effect=4), "needs functions"),
        (lambda: CardType("x", choices="player"), "not 'color', 'seat'"),
        (lambda: CardType("x", choices=["a", "a"]), "distinct words"),
        (lambda: with_cards(CardType("r5"))(), "two cards are named r5"),
        (lambda: with_cards(CardType("x", copies=-1))(), "the copies of the card x"),
        (lambda: with_cards(CardType("x", copies=10**9))(), "the copies of the card x"),
        (lambda: CardType("x", sign=None), "text for its title and its sign"),
        (lambda: type("Mine", (Taki,), {"cards": iter(Taki.cards)})(), "must be a list"),
        (lambda: type("Mine", (Taki,), {"cards": {"a": Taki.cards[0]}})(), "must be a list"),
        (lambda: with_cards("x")(), "has 'x', not a CardType"),
        (
            lambda: deal(with_cards(CardType("x", effect=print))(seats=2), "x r1", "b1").apply("x"),
            "the effect of the card x gave None",
        ),
    ],
)
def test_a_bad_card_names_its_cause(make, complaint):
    with pytest.raises(bg.BoardGamesError, match=complaint):
        make()


def test_a_card_has_any_number_of_copies():
    deck = OddCards(seats=5).deck
    assert [deck.count(card) for card in ("king", "r2", "r9", "rall", "more")] == [9, 3, 0, 1, 5]
    assert deal(OddCards(seats=2), "king " * 9, "b1").hands[0] == ("king",) * 9


def test_a_card_that_is_listed_again_replaces_the_built_in_one():
    stop = next(card for card in Taki.cards if card.face == "stop")
    game = with_cards(attrs.evolve(stop, then="next"))(seats=3)
    assert game.start(1).hands == Taki(seats=3).start(1).hands
    assert deal(game, "rstop r1 r3", "b1", "y1").apply("rstop").player == 1


@pytest.mark.parametrize(
    ("hand", "moves", "player", "counts"),
    [
        ("rall r1 r3 g1 g3", "rall", 1, [2, 2, 2]),
        ("bomb g1 g3", "bomb", 2, [2, 2, 2]),
        ("rgift g1 g3", "rgift:2", 1, [2, 2, 4]),
        ("jump g1 g3", "jump:2", 2, [2, 2, 2]),
        ("more g1 g3", "more", 0, [2, 2, 2]),
        ("rtaki extra g1 g3", "rtaki extra:up", 0, [2, 2, 2]),
    ],
)
def test_a_declared_card_does_what_it_says(hand, moves, player, counts):
    state = after(deal(OddCards(seats=3), hand, "b1 b3", "y1 y3"), moves)
    assert (state.player, list(map(len, state.hands))) == (player, counts)


def test_a_card_s_own_test_decides_whether_it_fits():
    assert legal(deal(OddCards(seats=2), "bomb r1 g3", "b1")) == ["r1"]
