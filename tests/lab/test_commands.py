import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.running import reports, run, words

ROOT = Path(__file__).parents[2]


def test_check_passes():
    assert "laws hold in 10 games" in run("check tapatan --games 10").output
    (report,) = reports("check tak --size 3 --games 5 --json")
    assert (report["ok"], report["games"]) == (True, 5)


def test_check_fails_with_the_law_and_code():
    output = run("check tests.lab.broken:GetsStuck --goal 12", status=1).stdout
    assert output.startswith("moves_end_with_the_game is broken after 3 moves")
    assert "GetsStuck(goal=12)" in output
    (report,) = reports("check tests.lab.broken:GetsStuck --json", status=1)
    assert (report["ok"], report["moves"]) == (False, ["3", "3", "3"])


def test_check_finds_a_game_in_the_current_folder_and_leaves_nothing_there(tmp_path):
    (tmp_path / "kalah.py").write_bytes((ROOT / "examples" / "kalah.py").read_bytes())
    command = [sys.executable, "-BPm", "boardgames", "check", "kalah:Kalah", "--games", "5"]
    assert b"laws hold" in subprocess.check_output(command, cwd=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["kalah.py"]


def test_solve():
    assert reports("solve tapatan --json") == [{"winner": 0, "plies": 9, "positions": 5390}]
    assert reports("solve achi --jump --json")[0]["winner"] is None
    shown = words(run('solve tapatan --moves "b2 a1"').output)
    assert "With best play: X wins in 7 plies" in shown
    assert " draw " in shown


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("solve taki", "hidden information"),
        ("solve tak --max-positions 500", "more than 500 positions; --max-positions raises"),
        ("solve tapatan --moves 'b2 b2'", "cannot play 'b2'"),
        ("variants tapatan --vary jumps", "did you mean 'jump'"),
        ("variants tapatan --jump --vary jump", "cannot be varied too"),
        ("variants tak --vary size=9", "from 3 to 8"),
        ("check tak --invariant os:sep", "not a function"),
    ],
)
def test_refusals(command, cause):
    assert cause in words(run(command, status=2).output)


def test_variants_are_solved_where_they_can_be():
    rows = reports("variants achi --vary jump --json")
    assert [(row["options"], row["winner"]) for row in rows] == [
        ({"jump": False}, 0),
        ({"jump": True}, None),
    ]


def test_variants_are_sampled_where_they_cannot():
    command = "variants tak --size 3 --vary komi=0,5 --games 50 --max-positions 100"
    fair, unfair = (row["first_seat_advantage"] for row in reports(f"{command} --json"))
    assert fair["low"] < fair["value"] < fair["high"]
    assert unfair["value"] < fair["value"]
    assert "±" in run(command).output
