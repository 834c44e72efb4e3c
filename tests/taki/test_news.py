"""What the page tells a seat about the moves since its last turn."""

import json
from collections import Counter
from random import Random

import pytest
from taki_variants import DrawUntilPlayable, NewCards, PlayOn, Teams

from boardgames.frontends import Step
from boardgames.taki import Taki
from boardgames.taki.news import news, round_result
from tests.taki.helpers import after, deal, deal116

NAMES = ["Ada", "Bea", "Cy", "Dan"]


def steps_of(state, moves, seat, names=NAMES):
    steps = []
    for move in moves:
        before, state = state, state.apply(move := state.check_move(move))
        steps.append(Step(before.view(seat), move, state.view(seat), names))
    return steps


def told(state, moves, seat=0, then=NAMES):
    """A line that hit the seat starts with `!`."""
    lines = news(steps_of(state, moves.split(), seat, then), NAMES)
    return ["!" * one.hit + " ".join([one.words, *one.cards]) + one.rest for one in lines]


def test_a_run_is_one_line_and_a_lost_turn_stands_out():
    state = deal("r5 g1 g3", "r1 y1 y3", "rtaki r3 rstop b1 b3")
    assert told(state, "r5 r1 rtaki r3 rstop close") == [
        "You played r5",
        "Bea played r1",
        "Cy played rtaki r3 rstop and closed the run",
        "!You missed a turn.",
    ]


def test_only_ones_own_drawn_cards_are_named():
    state = deal116("+3 g1 g3", draw="b1 b3 b4 y1 y3 y4")
    assert told(state, "+3 pass pass", seat=1)[-2:] == [
        "!You drew 3 cards: b1 b3 b4",
        "Cy drew 3 cards.",
    ]
    assert told(deal("g1 g3", draw="b1"), "draw") == ["You drew 1 card: b1"]


def test_a_hand_that_was_passed_on_stands_out():
    assert told(deal("wild g1 g3"), "wild:left", seat=1)[-1] == "!You got other cards: g1 g3"


def test_a_former_players_moves_are_not_called_yours():
    assert told(deal("r5 g1 g3"), "r5", then=["Random", "Bea", "Cy"]) == ["Random played r5"]


def test_hands_are_not_laid_open_if_the_round_is_played_on():
    start = deal("r5", rounds=1)
    assert round_result(steps_of(start, ["r5"], None))["hands"][1] == start.hands[1]
    view = after(start, "r5").resumed().view(None)
    assert not any(event.hands for event in view._events)
    assert round_result(steps_of(deal("r5", scoring="pyramid"), ["r5"], None)) is None


def scene_of(state, recent=()):
    scenes = pytest.importorskip("boardgames.web.scenes")
    view = recent[-1].after if recent else state.view(state.player)
    return scenes.GameScene(state.game).draw(view, NAMES, recent)["scene"]


@pytest.mark.parametrize(
    ("game", "hands", "cards"),
    [
        (Taki(seats=2), "wild color g1 / b1", ["wild"]),
        (Taki(seats=3), "wild g1 g3 / b1 / b3", []),
        (Taki(seats=2), "color / b1", ["color"]),
        (Taki(seats=2, rounds=1), "super / b1", ["super"]),
        (NewCards(seats=3), "swap g1 / b1 / b3", []),
        (PlayOn(), "color / b1 / b3 / b4", []),
    ],
)
def test_a_choice_is_skipped_only_if_it_makes_no_difference(game, hands, cards):
    assert scene_of(game.read_position(f"{hands} | r7 | | 0"))["noRealChoice"] == cards


@pytest.mark.parametrize(
    "game",
    [
        Taki(hand_size=4, rounds=3),
        Taki(seats=2, hand_size=3, edition="shafir116", free_draw=False, scoring="pyramid"),
        *(variant() for variant in (DrawUntilPlayable, NewCards, PlayOn, Teams)),
    ],
    ids=repr,
)
def test_every_card_that_comes_into_a_hand_is_told_of_and_marked(game):
    state, rng = game.start(1), Random(1)
    for _ in range(200):
        if state.is_terminal():
            break
        move, seat = rng.choice(state.legal_moves()), rng.randrange(game.seats)
        scene = json.loads(json.dumps(scene_of(state, steps_of(state, [move], seat))))
        before, state = state, state.apply(move)
        assert scene["news"]
        if state.round != before.round:
            assert scene["result"]["totals"] == list(state.points())
            continue
        marked = Counter(card["name"] for card in scene["hand"] if card["isNew"])
        assert Counter(state.hands[seat]) - marked <= Counter(before.hands[seat])
        assert marked <= Counter(card for line in scene["news"] for card in line["cards"])
