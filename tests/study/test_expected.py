"""One test for each row of inputs/expected.tsv."""

import csv
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import boardgames as bg
from tests.cli.running import Terminal, reports, run, words
from tests.records.helpers import notation
from tests.study.conftest import INPUTS

ROAD = {"game": "tak", "moves": 5, "terminal": True, "scores": [1, 0]} | {
    "position": "x2,2/x,2,x/1,1,1 2 3"
}
WRAPPED = "x5/x,2,2,x2/x,1,1,12C,x/x2,1C,x2/2,x4 1 6"
CHECKS = {}


def row(name, use):
    return lambda check: CHECKS.setdefault((name, use), check)


def analyzed(subject):
    return reports(["analyze", subject, "--depth", 1, "--max-plies", 1, "--json"])[0]["position"]


@row("link.txt", "replay, of the file or of its URL")
def _(name):
    for subject in (name, Path(name).read_text().strip()):
        assert reports(["replay", subject, "--json"]) == [ROAD]
        assert "1. c3 a1 2. b1 b2 3. c1 R-0" in words(
            run(["convert", subject, "-", "--to=ptn"]).stdout
        )


@row("position.tps", "analyze, convert to .svg")
def _(name):
    run(f"convert {name} out.svg")
    assert analyzed(name) == "x5/x5/x,2,1,x2/x5/1,x3,2 1 3"
    assert f"<title>{analyzed(name)}</title>" in Path("out.svg").read_text()


@row("wrapped.tps", "analyze, paste")
def _(name):
    pasting = pytest.importorskip("boardgames.web.pasting")
    text = Path(name).read_text()
    (pasted,) = pasting.pasted_games(pasting.Fields({"text": text}), bg.load("tak"), {})
    assert analyzed(name) == analyzed(text) == pasted.state.tps() == WRAPPED


@row("api-page.json", "replay")
def _(name):
    assert reports(f"replay {name} --json") == [ROAD]


@row("rows.json", "replay")
def _(name):
    assert reports(f"replay {name} --json") == [ROAD, ROAD]


@row("playtak.sql", "replay, of the SQLite file that it builds")
def _(name):
    with closing(sqlite3.connect("games.db")) as database:
        database.executescript(Path(name).read_text())
    assert reports("replay games.db --json") == [ROAD]


@row("double-black-stack.jsonl", "replay")
def _(name):
    assert reports(f"replay {name} --json")[0]["position"] == "x5,1/x6/x6/x2,1,x3/x6/22,x5 2 2"
    assert '[Opening "double black stack"]' in run(f"convert {name} - --to ptn").stdout


@row("row.jsonl", "convert to .ptn")
def _(name):
    run(f"convert {name} out.ptn")
    assert Path("out.ptn").read_text().rstrip().endswith("3. c1 R-0")


@row("missed-road.ptn", "analyze --nodes 50000")
def _(name):
    screen = words(run(f"analyze {name} --nodes 50000").stdout)
    assert "8... b1?? Missed a forced road in 5 plies. Better: 3b3+ " in screen


@row("threat.ptn", "analyze --out")
def _(name):
    run(f"analyze {name} --out out.ptn")
    assert "2. b1' " in Path("out.ptn").read_text()


@row("flatten.ptn", "analyze --out")
def _(name):
    run(f"analyze {name} --out out.ptn")
    assert "3. a1>*" in Path("out.ptn").read_text()


@row("branch.ptn", "replay in a terminal")
def _(name):
    with Terminal(f"replay {name}") as terminal:
        terminal.until("q quit")
        terminal.type("ll")
        terminal.until(r"Press 1 for the branch 2w1: 2\. d3 d4")
        terminal.type("l")
        terminal.until("Ply 3 of 4, move 2")


@row("branch.ptn", "play on from ply 2")
def _(name):
    assert "x4,1/x5/x5/x5/2,x4 1 2" in run(f"resume {name} --ply 2", "tps\nb2\n").stdout
    (record,) = bg.read_records(name)
    assert notation(record) == "a1 e5 b2"
    assert [(one.at, notation(one)) for one in record.branches] == [(2, "d3 d4"), (2, "c3 c4")]


@row("empty-branch.ptn", "convert to .json, then replay")
def _(name):
    run(f"convert {name} out.json")
    assert reports("replay out.json --json")[0]["moves"] == 4
    assert "2... Black played c4." in run("replay out.json").stdout


@row("colon-name.ptn", "resume")
def _(name):
    seating, ending = reports(f"resume {name} --json", "c3\nc4\n")
    assert (seating["players"], len(ending["moves"])) == (["Dr: No", "Bo"], 4)


with (INPUTS / "expected.tsv").open(encoding="utf-8") as file:
    _, *ROWS = csv.reader(file, delimiter="\t")


@pytest.mark.parametrize(("name", "use"), [one[:2] for one in ROWS])
def test_a_row(name, use):
    CHECKS[name, use](name)
