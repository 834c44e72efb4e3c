import pytest

import boardgames as bg
from boardgames.tak import COMPILED
from tests.cli.running import reports, run, words


def test_list_names_each_game_with_its_seats():
    entries = reports("list --json")
    assert [(entry["name"], entry["seats"]) for entry in entries] == [
        ("tak", "2"),
        ("tapatan", "2"),
        ("achi", "2"),
        ("taki", "2 to 10"),
    ]
    assert len(run("list").stdout.splitlines()) == 2 + len(entries)


@pytest.mark.parametrize("name", bg.games())
def test_rules_fit_the_terminal_and_list_the_options(name):
    text = run(f"rules {name}").stdout
    assert max(map(len, text.splitlines())) <= 80
    assert "Options" in text


def test_the_rules_of_a_users_game_are_its_docstring():
    assert "Whoever takes the last one wins" in run("rules tests.games:Nim").stdout


def test_version_says_which_core_runs():
    assert ("compiled" if COMPILED else "interpreted") in run("--version").stdout


def test_help_lists_a_games_flags_in_both_forms():
    assert "--jump / --no-jump" in run("play tapatan --help").stdout


@pytest.mark.parametrize(
    ("arguments", "depth", "count"),
    [
        ("tak", 3, 43_320),
        ("tak --size 3 --repetitions 3", 4, 17_792),
        ("tak --tps 'x3/x,111222111222111222,x/x3 2 10'", 2, 216),
        ("tapatan --no-center-opening", 2, 64),
        ("taki", 0, 1),
        ("tests.games:Nim --stones 3", 2, 3),
    ],
)
def test_perft(arguments, depth, count):
    assert reports(f"perft {arguments} --depth {depth} --json") == [
        {"depth": depth, "count": count}
    ]


def test_a_game_in_the_current_folder_is_found(tmp_path, monkeypatch):
    (tmp_path / "my_heap.py").write_text("from tests.games import Nim as Heap")
    monkeypatch.chdir(tmp_path)
    assert run("perft my_heap:Heap --depth 1").stdout == "3\n"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play", "Missing argument"),
        ("play tack", "did you mean 'tak'"),
        ("play --size 6 tak", "Name the game before"),
        ("play tak --size 9", "size must be a whole number from 3 to 8"),
        ("play tak --sise 6", "--size"),
        ("play tak --komi 0.3", "whole or half"),
        ("play tak --tps 'x3/x3 1 1'", "3 to 8 rows"),
        ("play tak --size 4 --tps 'x3/x3/x3 1 1'", "has size 3"),
        ("play tak -p random -p random -p random", "needs 2 players, not 3"),
        ("play tak -p minimax:depth=x", "depth must be"),
        ("play tak --max-moves -1", "max_moves must be"),
        ("play taki --seats 11", "from 2 to 10"),
        ("play taki" + " -p random" * 11, "from 2 to 10"),
        ("perft tak --depth -1", "depth must be"),
        ("play '\x1b[2J'", r"unknown game '\x1b[2J'"),
    ],
)
def test_wrong_usage_exits_2_with_the_cause(command, cause):
    result = run(command, status=2)
    assert cause in words(result.stderr)
    assert result.stdout == ""


def test_no_summary_is_cut_short():
    assert "..." not in run("--help").stdout.partition("Commands:")[2]
