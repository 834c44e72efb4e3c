import re
from pathlib import Path

import pytest

import boardgames as bg
from boardgames.tak import Tak
from tests.cli.running import run
from tests.records.helpers import read

DATE = re.compile(r'\[Date "20\d\d\.\d\d\.\d\d"\]')


def test_a_played_game_is_written_with_its_date_and_result():
    record = bg.play(Tak(size=3), ["engine", "random"], seed=1)
    text = bg.dumps(record, "ptn")
    assert DATE.search(text)
    assert text.rstrip().endswith(" R-0")
    assert "Date" not in bg.dumps(record)  # A seed gives the same JSON on any day.


def test_a_saved_game_keeps_its_date_through_json():
    run("play tak --size 3 -p human -p human --save game.json", "a1\nresign\n")
    text = run("convert game.json - --to ptn").stdout
    assert DATE.search(text)
    assert text.rstrip().endswith("1. a1 1-0")


def test_a_game_of_unknown_date_is_given_none_and_keeps_how_it_was_won():
    text = bg.dumps(read('[Size "5"] [Result "0-F"] 1. a1 e5'), "ptn")
    assert "Date" not in text
    assert text.rstrip().endswith("1. a1 e5 0-F")


def test_positions_are_written_by_suffix_or_by_name():
    run("convert rows.json out.tps --ply 2")
    assert Path("out.tps").read_text() == "x2,2/x3/1,x2 1 2\n" * 2
    assert run("convert link.txt - --to position").stdout == "x2,2/x,2,x/1,1,1 2 3\n"


def test_a_png_of_a_link():
    pytest.importorskip("resvg_py")
    run(["convert", Path("link.txt").read_text(), "out.png", "--ply", 2])
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-", "give --to"),
        ("- --to lnk", "did you mean 'link'"),
        ("out.ptn --ply 1", "--ply is for"),
        ("out.tps --ply 9", "no move 9"),
    ],
)
def test_what_cannot_be_written(arguments, message):
    assert message in run(f"convert link.txt {arguments}", status=2).stderr
    assert not list(Path().glob("out.*"))
