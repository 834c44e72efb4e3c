"""What users have stored must open for good. The files in `stored` are never written again."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import boardgames as bg
from boardgames.arena import match
from boardgames.tak.series import Series
from tests.cli.running import reports

STORED = Path(__file__).with_name("stored")


def test_a_match_goes_on_from_its_file(tmp_path):
    file, game = shutil.copy(STORED / "match.jsonl", tmp_path), bg.load("taki", seats=2, rounds=1)
    assert match(game, ["heuristic", "random"], games=3, out=file).seed == 5
    assert Path(file).read_text().startswith((STORED / "match.jsonl").read_text())
    assert [record.tag("Round") for record in bg.read_records(file)] == ["1", "2", "3"]


def test_a_series_goes_on_from_its_file(tmp_path):
    file = shutil.copy(STORED / "series.ptn", tmp_path)
    assert Series.from_records(bg.read_records(file)).purses() == (81, 119)
    assert reports(["resume", file, "--json"], "resign\n")[-1]["over"]


def test_the_servers_database_opens_whole(tmp_path):
    store = pytest.importorskip("boardgames.web.store")
    with closing(sqlite3.connect(tmp_path / "db")) as database:
        database.executescript((STORED / "tables-v1.sql").read_text())
    with closing(store.Store(tmp_path / "db")) as opened:
        (visit,) = opened.visited("visitor")
        table = opened.load(opened.table_id(visit["token"]))
    assert (table.record.players, table.bots) == (("Ada", "", "planner"), (None, None, "planner"))
    assert (table.version, len(table.record.moves)) == (1, 1)
    assert [link.role for link in table.links.values()] == ["me", "invitation", "spectator"]
