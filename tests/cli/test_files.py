import pytest

import boardgames as bg
from tests.cli.running import Terminal, reports, run
from tests.records.helpers import SAMPLES
from tests.records.test_ptn import GAME, MOVES


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.ptn").write_text(GAME)
    return tmp_path / "game.ptn"


def test_json_gives_the_boards_own_result(file):
    file.write_text(GAME + GAME.replace("c1 R-0", "a3 0-1"))
    won, resigned = reports("replay game.ptn --json")
    position = "x2,2/x,2S,x/1,1,1 2 3"
    assert won == {"game": "tak", "moves": 5, "terminal": True, "scores": [1, 0]} | {
        "position": position
    }
    assert (resigned["terminal"], resigned["scores"]) == (False, None)


def test_piped_replay_prints_the_game(file):
    screen = run("replay game.ptn").stdout
    assert "Black played Sb2.\n  too late\n" in screen
    assert "White won with a road" in screen


def test_a_wrong_game_gives_status_1_and_the_others_are_read(file):
    file.write_text(GAME.replace("Sb2", "Sb1") + GAME)
    result = run("replay game.ptn --json", status=1)
    assert "game.ptn, line 6, game 1, ply 4" in result.stderr
    assert len(result.stdout.splitlines()) == 1


def test_the_size_can_be_given(file):
    file.write_text(MOVES)
    assert reports("replay game.ptn --size 3 --json")[0]["moves"] == 5


def test_names_and_comments_cannot_steer_the_terminal(file):
    file.write_text(GAME.replace("Ada", "[red]\x1b[2J").replace("too", "\x1b]0;x\x07"))
    screen = run("replay game.ptn").stdout
    assert "\x1b" not in screen
    assert r"[red]\x1b[2J" in screen


def test_stepping_in_a_terminal(file):
    file.write_text(f"{GAME}\n{{idea}}\n1. b2\n")
    with Terminal("replay game.ptn") as terminal:
        terminal.until("Press 1 for the branch idea")
        for key, shown in [
            ("1", "in the branch idea"),
            ("h", "Ply 0 of 5"),
            ("\x1b[C\x1b[C", "Ply 2 of 5"),
            ("G", "White won"),
        ]:
            terminal.until("q quit")
            terminal.wait_until_raw()
            terminal.type(key)
            assert "Traceback" not in terminal.until(shown)


def test_convert_goes_to_json_and_back(file):
    run("convert game.ptn game.json")
    run("convert game.json again.ptn")
    assert list(bg.read_records("again.ptn")) == list(bg.read_records(file))


def test_convert_draws_a_chosen_move(file):
    run("convert game.ptn game.svg --ply 2")
    assert "<title>x2,2/x3/1,x2 1 2</title>" in file.with_suffix(".svg").read_text()


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("replay absent.ptn", 1, "absent.ptn: No such file"),
        ("replay .", 1, "Is a directory"),
        ("replay game.ptn -n 2", 2, "has 1 game, and no game 2"),
        ("convert game.ptn game.ptn --force", 2, "the same file"),
        ("convert game.ptn game.doc", 2, "end it in .json, .ptn, .png or .svg"),
        ("convert game.ptn game.svg --ply 6", 2, "no move 6"),
        (f"convert {SAMPLES / 'achi-v1.json'} game.ptn", 1, "add --force"),
        (f"convert {SAMPLES / 'achi-v1.json'} game.ptn --force", 1, "PTN cannot hold"),
    ],
)
def test_what_cannot_be_done_changes_nothing(file, command, status, message):
    assert message in run(command, status=status).stderr
    assert [path.read_text() for path in file.parent.iterdir()] == [GAME]
