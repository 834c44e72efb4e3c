"""Other people's files."""

import csv
import json

import pytest

import boardgames as bg
from boardgames.tak.ptn.tags import result_of
from tests.records.helpers import through

pytestmark = pytest.mark.filterwarnings("ignore::boardgames.RecordWarning")


def test_real_ptn_files_replay_and_survive_a_round_trip(shared_data, tmp_path):
    with (shared_data / "ptn" / "expected.tsv").open(encoding="utf-8") as file:
        _, *expected = csv.reader(file, delimiter="\t")
    found = []
    for name in dict.fromkeys(row[0] for row in expected):
        records = list(bg.read_records(shared_data / "ptn" / name))
        for number, record in enumerate(records, 1):
            result = result_of(record.state.outcome()) or "unfinished"
            found.append([name, str(number), str(len(record.moves)), result, record.state.tps()])
        bg.write_records(tmp_path / "games.json", records, overwrite=True)
        assert list(bg.read_records(tmp_path / "games.json")) == records
        for record in records:
            again = through(tmp_path / "game.ptn", record)
            for field in ("start", "moves", "notes", "branches", "tags", "outcome", "players"):
                assert getattr(again, field) == getattr(record, field), (name, field)
    assert found == expected
    assert len(found) == 360


def test_playtaks_history_replays_to_its_results(shared_data):
    path = shared_data / "playtak-games.jsonl"
    results = [json.loads(line)["result"] for line in path.read_text().splitlines()]
    records = list(bg.read_records(path))
    assert len(records) == 75
    for record, result in zip(records, results, strict=True):
        if "R" in result or "F" in result:
            assert result_of(record.state.outcome()) == result
