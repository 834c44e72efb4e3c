"""Every example is played in the terminal, saved, resumed and drawn."""

from xml.etree import ElementTree as ET

import attrs
import pytest

import boardgames as bg
from boardgames.tapatan import Tapatan
from tests.cli.running import run, words
from tests.variants.rules import EXAMPLES

# Something of the base's own screen, and of the example's.
SHOWN = {
    "NoWalls": ["21 stones"],
    "LayDown": ["21 stones", "May still lay a wall flat: White and Black."],
    "PieRule": ["21 stones", "Player A plays White"],
    "Shisima": ["nw", "se"],
    "Tsoro": ["top"],
    "TantFant": ["a   b   c"],
    "Picaria": ["sw"],
}


def humans(game):
    return "-p human " * bg.load(game).seats


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_played_saved_resumed_and_drawn(name, tmp_path):
    game, path = bg.load(name), tmp_path / "game.json"
    moves = bg.play(game, ["random"] * game.seats, seed=4, max_moves=4).moves
    # Between two people's turns with hidden hands, the terminal waits for Enter.
    first, second = ("".join(f"\n{move}\n" for move in half) for half in (moves[:2], moves[2:]))
    text = run(f"play {name} {humans(name)} --seed 4 --save {path}", first).output
    for part in SHOWN.get(type(game).__name__, ["Round 1"]):
        assert words(part) in words(text)
    run(f"resume {path} --game {name}", second)
    saved = bg.loads(path.read_text())
    assert (saved.game, saved.moves) == (game, moves)
    run(f"convert {path} {tmp_path / 'game.svg'} --game {name}")
    shapes = {shape.tag.partition("}")[2] for shape in ET.parse(tmp_path / "game.svg").iter()}
    assert shapes > {"svg", "title", "rect", "text"}  # Plain text has only these.


def test_an_added_move_is_offered_typed_and_told():
    text = words(run("play tak_variants:PieRule -p human -p human", "a1\nswap\n").output)
    assert "You can also play: swap" in text
    assert "Player B played swap" in text
    assert "Player A plays Black, Player B plays White." in text


def test_a_variant_s_default_bot_is_its_base_s_if_that_can_play():
    assert "engine" in run("play tak_variants:NoWalls --size 3", "a1\n").output
    assert "minimax" in run("play tak_variants:LayDown --size 3", "a1\n").output


def test_the_terminal_shows_only_the_own_secret():
    name = "tests.variants.rules:SecretPoint"
    own, other = bg.load(name).start(1).memory
    text = run(f"play {name} -p human -p random --seed 1", "b2\n").output
    assert f"SecretPoint: ('{own}', None)" in text
    assert f"'{other}')" not in text


def test_ptn_is_refused_with_what_to_use(tmp_path):
    result = run(f"play tak_variants:NoWalls --save {tmp_path / 'game.ptn'}", "", status=1)
    assert "PTN cannot hold this game; use a .json file" in result.output


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("tak_variants:PieRule", ["may swap sides", "capstone"]),
        ("taki_variants:NewCards", ["Swap hands with a seat of your choice", "Stop"]),
        ("line_games:Tsoro", ["from Zimbabwe", "top"]),
    ],
)
def test_the_rules_have_the_base_s_and_the_example_s(name, parts):
    text = words(run(f"rules {name}").output)
    assert [part for part in parts if part not in text] == []


@attrs.frozen
class Hinting(bg.Rule):
    base: bg.Game = Tapatan()

    def added_moves(self, state):
        return ["hint"]


def test_a_move_may_have_the_name_of_a_command():
    assert "X played hint" in run(f"play {__name__}:Hinting -p human -p human", "hint\n").output
