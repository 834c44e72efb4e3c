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
    assert reports("solve tapatan --json") == [
        {"winner": 0, "plies": 9, "proved": True, "positions": 5390}
    ]
    assert reports("solve achi --jump --json")[0]["winner"] is None
    shown = words(run('solve tapatan --moves "b2 a1"').output)
    assert "With best play: X wins in 7 plies" in shown
    assert " draw " in shown


def test_solve_within_a_bound():
    shown = words(run("solve tak --size 3 --max-plies 5").output)
    assert "With best play: no forced win within 5 plies." in shown
    assert "draw" not in shown
    (found,) = reports("solve tak --size 3 --max-plies 5 --json")
    assert (found["proved"], found["winner"]) == (False, None)
    assert "b2 X wins in 9 plies best" in words(run("solve tapatan --max-plies 9").output)


def test_warnings_fail_a_check_only_if_it_is_strict():
    command = "check tests.lab.mistakes:ForbidsNothing --size 3 --games 3"
    for flag, status in ("", 0), ("--strict", 1):
        shown = words(run(f"{command} {flag}", status=status).stdout)
        assert "Warning: ForbidsNothing.allows never forbade a move" in shown
        assert "Of 3 games, " in shown
        (report,) = reports(f"{command} {flag} --json", status=status)
        assert (report["ok"], len(report["warnings"])) == (not status, 1)
        assert report["coverage"]["hooks"] == {"ForbidsNothing.allows": 0}


def test_check_takes_a_transition():
    command = "check tak --size 5 --transition tests.lab.test_wrong_rules:walls_stay --json"
    (report,) = reports(command, status=1)
    assert (report["law"], report["warnings"]) == ("walls_stay", [])
    assert "The position before" in report["board"]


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


def test_a_game_s_option_keeps_its_flag_when_a_command_gains_one_of_that_name():
    command = "check tests.lab.mistakes:StrictRace --goal 10 --games 8 --json"
    assert reports(f"{command} --strict")[0]["variants"] == 1
    assert reports(f"{command} --check-strict", status=1)[0]["variants"] == 2
    assert "--check-strict" in run("check tests.lab.mistakes:StrictRace --help").stdout
