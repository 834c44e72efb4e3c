import errno
import json
import os
import random
import subprocess
import sys
import time

import pytest

import boardgames as bg
from tests.cli.running import reports, run, words
from tests.records.helpers import notation


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(path):
    (record,) = bg.read_records(path)
    return record


@pytest.mark.parametrize("file", ["game.json", "game.ptn"])
def test_a_resumed_game_goes_on_as_it_would_have(file):
    command = "play tak --tps 'x4/x4/x4/1,x2,2 1 2' -p human -p minimax:depth=1 --seed 4 --json"
    unbroken = reports(command, "Sa2\na2+\n")
    run(f"{command} --save {file}", "Sa2\n")
    assert reports(f"resume {file} --json", "a2+\n") == unbroken
    assert len(saved(file).moves) == 4


def test_resume_takes_the_latest_unfinished_game_and_earlier_ones_stay(data_folder):
    run("play achi -p human -p human", "b2\n")
    run("play tapatan -p human -p human --save mine.json", "a1\n")
    run("play tak -p random -p random")
    assert "Resuming" in run("resume", "c3\nresign\n").stderr
    assert saved("mine.json").outcome.reason == "resignation"
    assert reports("resume --json", "a1\n")[-1]["moves"] == ["b2", "a1"]
    listed = reports("resume --list --json")
    assert sorted(game["game"] for game in listed) == ["achi", "tak", "tapatan"]


def test_another_game_is_never_overwritten():
    run("play tapatan --save game.json", "b2\n")
    assert "exists" in run("play achi --save game.json", status=1).stderr
    assert str(saved("game.json").moves[0]) == "b2"


def test_a_finished_game_cannot_be_resumed():
    run("play tapatan --save game.json", "resign\n")
    assert "is over" in run("resume game.json", status=1).stderr


def test_ptn_holds_only_tak():
    assert "PTN cannot hold this game" in run("play taki --save game.ptn", status=1).stderr


def test_an_unwritable_path_loses_nothing(data_folder):
    result = run("play achi -p human -p human --save absent/game.json", "b2\na1\n", status=1)
    assert "Cannot save to absent/game.json: No such file" in result.stderr
    assert notation(saved(next(data_folder.glob("*.json")))) == "b2 a1"


def test_a_full_disk_loses_neither_the_game_nor_the_last_good_save(monkeypatch):
    run("play achi -p human -p human --save game.json", "b2\n")

    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    result = run("resume game.json", "a1\nc3\n", status=1)
    assert "No space left" in result.stderr
    rescued = next(line for line in result.stderr.splitlines() if line.startswith("{"))
    assert json.loads(rescued)["moves"] == ["b2", "a1", "c3"]
    assert notation(saved("game.json")) == "b2"


@pytest.mark.parametrize("attempt", range(3))
def test_killing_play_leaves_a_record_that_resumes(attempt, tmp_path):
    command = "play taki -p random -p random --rounds 3 --seed 1 --json"
    arguments = [sys.executable, "-m", "boardgames", *command.split(), "--save", "game.json"]
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not (tmp_path / "game.json").exists():
            time.sleep(0.001)
        time.sleep(random.Random(attempt).random() / 50)
        process.kill()
    whole = reports(command)[-1]
    if saved("game.json").outcome is None:
        run("resume game.json --json")
    assert notation(saved("game.json")).split() == whole["moves"]


def test_a_file_cannot_start_a_player_from_a_module(tmp_path):
    (tmp_path / "game.ptn").write_text('[Size "3"][Player1 "os:system"][Player2 "Bo"] 1. a1')
    assert "a file cannot start the player" in run("resume game.ptn", status=2).stderr
    assert "Black played b1" in words(run("resume game.ptn -p human -p human", "b1\n").stdout)


def test_undo_keeps_what_was_written_about_the_moves(tmp_path):
    (tmp_path / "game.ptn").write_text('[Size "3"] 1. a1 c3 2. b2 {why?} b1')
    run("resume game.ptn", "undo\n")
    (branch,) = saved("game.ptn").branches
    assert (notation(branch), branch.notes) == ("b2 b1", {1: bg.Note("why?")})


def test_replay_and_analyze_take_the_latest_game():
    assert "no game is saved yet" in run("replay", status=1).stderr
    *_, ending = reports("play tak --size 3 -p random -p random --json")
    assert reports("replay --json")[0]["moves"] == len(ending["moves"])
    assert [one["move"] for one in reports("analyze --depth 1 --json")] == ending["moves"]


def test_the_advice_for_a_game_of_ones_own_works():
    advice = run("play tests.games:Nim -p human -p human", "1\n").stdout.splitlines()[-1]
    assert advice == "To go on: boardgames resume --game tests.games:Nim"
    assert reports(f"{advice.partition('boardgames ')[2]} --json", "2\n")[-1]["moves"] == ["1", "2"]


def test_a_file_that_cannot_be_read_hides_no_other(data_folder):
    run("play achi -p human -p human", "b2\n")
    (data_folder / "later.json").write_text('{"boardgames": 1, "game": "a:B", "moves": []}')
    listed, resumed = run("resume --list", status=1), run("resume")
    assert "achi, 1 move, human v human. Unfinished." in listed.stdout
    assert "after 1 move" in resumed.stderr
    assert "not installed" in listed.stderr
    assert "not installed" in resumed.stderr


def test_a_name_with_a_colon_is_a_persons(tmp_path):
    path = tmp_path / "game.ptn"
    path.write_text('[Size "5"]\n[Player1 "Dr: No"]\n[Player2 "Bo"]\n1. a1 e5\n')
    assert "White: Dr: No, Black: Bo" in words(run(f"resume {path}", "c3\n").stdout)
