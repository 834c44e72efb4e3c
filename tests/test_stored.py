"""What users have stored must open for good. The files in `stored` are never written again."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import boardgames as bg
from boardgames.arena import match
from boardgames.tak import Tak
from boardgames.tak.bots import EnginePlayer
from boardgames.tak.engine.training.__main__ import main as train
from boardgames.tak.engine.training.folder import TrainingFolder
from boardgames.tak.engine.training.report import rows_of
from boardgames.tak.engine.weights import read_network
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
        ((_, stored),) = opened.visited("visitor")
        table = stored.load()
    assert (table.record.players, table.bots) == (("Ada", "", "planner"), (None, None, "planner"))
    assert (table.version, len(table.record.moves)) == (1, 1)
    assert [link.role for link in table.links.values()] == ["me", "invitation", "spectator"]


def test_a_network_without_a_header_plays():
    player = EnginePlayer(nodes=200, network=STORED / "training" / "002.weights")
    assert bg.play(Tak(size=4), [player, "random"], seed=1).outcome.winners == (0,)


@pytest.mark.parametrize("name", ["training", "training-shards"])
def test_training_goes_on_in_a_stored_folder(tmp_path, name):
    pytest.importorskip("torch")
    folder = shutil.copytree(STORED / name, tmp_path / name)
    train(
        [
            str(folder),
            "--size",
            "4",
            "--games",
            "2",
            "--nodes",
            "20",
            "--passes",
            "0",
            "--test-games",
            "2",
        ]
    )
    # With no passes, the new network is the last one as it was read.
    (*_, last, new) = map(read_network, sorted(folder.glob("0*.weights")))
    old, end = list(last.weights), last.input_count * last.width
    added_inputs = [0] * (new.input_count * new.width - end)
    assert list(new.weights) == old[:end] + added_inputs + old[end:]
    rows = list(rows_of(TrainingFolder(folder, 4)))
    assert rows[-1].fit.positions == sum(row.positions for row in rows)
    assert [row.games for row in rows] == [*[6] * (len(rows) - 1), 2]
