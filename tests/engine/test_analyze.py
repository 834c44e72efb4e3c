from xml.etree import ElementTree

import pytest

import boardgames as bg
from tests.cli.running import reports, run, words
from tests.engine.test_tinue import QUIET
from tests.records.helpers import SAMPLES

# Black overlooks the threat on the first rank.
GAME = '[Size "5"] 1. a5 a1 2. b1 c3 {mine} 3. c1 Cc2 4. d1 b4 5. e1'


@pytest.fixture(autouse=True)
def _game_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.ptn").write_text(GAME)


@pytest.mark.parametrize("tps", [QUIET, f'[TPS "{QUIET}"]'])
def test_a_forced_road_as_json(tps):
    (report,) = reports(["analyze", tps, "--tinue", "--json"])
    assert (report["tinue"], report["plies"], len(report["line"])) == (True, 5, 5)


def test_no_forced_road():
    (report,) = reports(["analyze", "x5/x5/x5/x5/x5 1 1", "--tinue", "--json"])
    assert report == {"tinue": False, "plies": None, "line": [], "none_within": 7}


def test_a_position_gets_its_best_moves_in_order():
    (report,) = reports("analyze game.ptn --ply 4 --nodes 5000 --max-plies 3 --lines 4 --json")
    scores = [line["flats"] for line in report["lines"]]
    assert len({line["move"] for line in report["lines"]}) == 4
    assert scores == sorted(scores, reverse=True)
    screen = words(run("analyze game.ptn --ply 8 --depth 2").stdout)
    assert "e1 wins in 1 100%" in screen
    assert "White forces a road in 1 ply: e1." in screen


def test_a_game_gets_its_mistakes_a_graph_and_annotated_ptn():
    screen = words(run("analyze game.ptn --nodes 5000 --out notes.ptn --graph course.svg").stdout)
    assert "4... b4?? Allowed a forced road in 1 ply." in screen
    (record,) = bg.read_records("notes.ptn")
    assert (record.notes[8].marks, record.notes[4].comments[0]) == ("??", "mine")
    assert record.notes[8].comments[0].startswith("White 100%. Allowed a forced road")
    assert "b4??" in ElementTree.parse("course.svg").getroot().itertext()
    assert reports("analyze game.ptn --nodes 5000 --json")[7]["mark"] == "??"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("'x5/x5 1 1'", 2, "TPS"),
        ("absent.ptn", 1, "No such file"),
        (f"{SAMPLES / 'achi-v1.json'}", 1, "only Tak"),
        ("game.ptn --out game.ptn", 1, "exists"),
        ("game.ptn --out absent/new.ptn", 1, "cannot write in"),
        ("game.ptn --out new --graph new", 2, "different files"),
        ("game.ptn --time 0", 2, "above 0"),
        ("game.ptn --tinue --max-plies 99", 2, "from 1 to 41"),
    ],
)
def test_what_cannot_be_analyzed(arguments, status, message):
    assert message in run(f"analyze {arguments}", status=status).stderr
