import json
import sys

import attrs
import pytest

import boardgames as bg
from boardgames.players import RandomPlayer
from boardgames.tak import from_tps
from boardgames.taki import Taki
from tests.games import Nim
from tests.records.helpers import SAMPLES, read, refusal, results, through

TAK = json.loads((SAMPLES / "tak-v1.json").read_text())


def changed(**fields):
    return json.dumps(TAK | fields)


@pytest.mark.parametrize(
    ("name", "moves", "outcome"),
    [
        ("tak", 9, bg.Outcome((1, 0), "road", (42, 0))),
        ("tapatan", 7, bg.Outcome((1, 0), "line")),
        ("achi", 7, bg.Outcome((1, 0), "line")),
        ("taki", 67, bg.Outcome((0, 1), "points", (13, -100))),
    ],
)
def test_the_samples_of_version_1_open_whole(name, moves, outcome):
    (record,) = bg.read_records(SAMPLES / f"{name}-v1.json")
    assert (len(record.moves), record.state.outcome(), record.outcome) == (moves, outcome, outcome)
    assert (record.players, record.seed) == (("minimax:depth=1", "random"), 3)


def test_the_annotated_sample_of_version_1_opens_whole():
    (record,) = bg.read_records(SAMPLES / "annotated-v1.json")
    assert record.start.tps() == "x3/x,2,x/1,x2 1 2"
    assert record.tags == (("Event", "Kitchen table"),)
    assert record.notes == {1: bg.Note("Threatens c1.", "'")}
    assert [(one.at, one.label, str(one.moves[0])) for one in record.branches] == [(1, "B", "b2-")]
    assert (record.outcome.reason, record.declared, record.max_moves) == ("resignation", "1-0", 50)


@pytest.mark.parametrize(
    "start",
    [from_tps("x3/x,2,x/1,x2 1 2"), Taki(seats=2).arrange(hands=[["r5", "g1"], ["g3"]], top="r7")],
)
def test_a_given_start_is_kept(start, tmp_path):
    record = bg.play(start.game, [RandomPlayer()] * 2, start=start, seed=5, max_moves=60)
    assert through(tmp_path / "game.json", record) == record


def test_a_game_of_your_own_opens_once_it_is_imported(tmp_path):
    record = bg.play(Nim(stones=7), [RandomPlayer()] * 2)
    assert through(tmp_path / "game.json", record) == record


@pytest.mark.parametrize("name", ["planted:Game", "planted:os.system", "planted"])
def test_a_file_cannot_have_a_module_imported(name, tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("raise SystemExit")
    monkeypatch.syspath_prepend(tmp_path)
    assert "planted" in refusal(changed(game=name))
    assert "planted" not in sys.modules


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"boardgames": 2}, "format version 2, and this program reads 1; upgrade"),
        ({"moves": ["a1", "a1"]}, "line 1, game 1, ply 2: cannot play 'a1': a1 is taken"),
        ({"moves": "a1"}, "'moves' must be a list"),
        ({"players": ["one"]}, "1 player for 2 seats"),
        ({"options": {"size": 9}}, "size"),
        ({"colour": "red"}, "unknown field 'colour'"),
        ({"notes": [{"after": 10}]}, "'after' is 10 in a line of 9 moves"),
        ({"outcome": {"scores": [1, 1], "reason": "road"}}, "sum to 1"),
        ({"game": "taki", "options": {}, "seed": None}, "needs a 'seed' or a 'position'"),
    ],
)
def test_a_wrong_record_is_refused_with_its_cause(fields, cause):
    assert cause in refusal(changed(**fields))


def test_a_result_that_the_moves_contradict_gives_a_warning():
    (record,), warned = results(changed(outcome={"scores": [0, 1], "reason": "road"}))
    assert record.outcome.scores == (1, 0)
    assert "but the moves end in" in warned[0]


def test_indented_json_reads_the_same():
    assert read(json.dumps(TAK, indent=2, sort_keys=True)) == read(changed())


def test_a_broken_line_spoils_only_its_own_game(tmp_path):
    path, errors = tmp_path / "games.jsonl", []
    path.write_text("\n".join([changed(), changed()[:90], changed(seed=4)]))
    assert [record.seed for record in bg.read_records(path, on_error=errors.append)] == [3, 4]
    assert [(error.line, error.game) for error in errors] == [(2, 2)]
    with pytest.raises(bg.RecordError, match="game 2: cannot read the JSON"):
        list(bg.read_records(path))


def test_branches_may_be_nested_100_deep_and_no_deeper(tmp_path):
    def nested(depth):
        return [{"at": 0, "moves": ["a1"], "branches": nested(depth - 1)}] if depth else []

    record = read(changed(branches=nested(100)))
    assert through(tmp_path / "deep.json", record) == record
    assert "more than 100 deep" in refusal(changed(branches=nested(101)))


def test_writing_replaces_nothing_unasked_and_leaves_no_half_file(tmp_path):
    path, record = tmp_path / "game.ptn", read(changed())
    bg.write_records(path, record)
    before = path.read_bytes()
    with pytest.raises(FileExistsError):
        bg.write_records(path, record)
    with pytest.raises(bg.RecordError, match="one word"):
        bg.write_records(path, [record, attrs.evolve(record, tags=(("a b", ""),))], overwrite=True)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]
