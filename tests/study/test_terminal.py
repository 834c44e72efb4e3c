import re
from pathlib import Path

import pytest

import boardgames as bg
from tests.cli.running import Terminal, reports, run, words
from tests.engine.test_tinue import QUIET
from tests.records.helpers import SAMPLES, notation
from tests.study.test_review import LOST

MOVES = "a5\na1\nb1\nc3\nc1\nCc2\nd1\nb4\ne1\n"


def press(terminal, *steps):
    terminal.until("q quit")
    for keys, shown in steps:
        terminal.type(keys)
        assert "Traceback" not in terminal.until(shown)


def test_own_moves_and_comments_are_saved_apart_from_the_game(data_folder):
    before = Path("branch.ptn").read_text()
    with Terminal("replay branch.ptn") as terminal:
        press(
            terminal,
            ("llma1\r", "a1 is taken"),
            ("\x7f\x7fb2\r", "Ply 3 of 3, move 2, in a branch"),
            ("cquite néat\r", "  quite néat"),
            ("mb3\rt", "x4,1/x5/x,2,x3/x,1,x3/2,x4 1 3"),
            ("b1x", "Deleted"),
            ("ulx", "Ply 3 of 3, move 2, in the branch 2w1"),
            ("bx", "only branches can be deleted"),
            ("q", "Saved in"),
        )
    (saved,) = bg.read_records(*data_folder.glob("studies/*"))
    assert list(map(notation, saved.branches)) == ["d3", "b2 b3"]
    assert saved.branches[1].notes[1].comments == ("quite néat",)
    assert (Path("branch.ptn").read_text(), reports("resume --list --json")) == (before, [])


def test_from_the_next_mistake_to_the_engine_and_a_new_game():
    Path("game.ptn").write_text(LOST.replace("[", '[Player1 "random"] [Player2 "human"] [', 1))
    with Terminal("replay game.ptn") as terminal:
        press(
            terminal,
            ("]", "The review found"),
            ("G[", "Allowed a forced road in 1 ply"),
            ("e", r"wins in 1  5\. e1"),
            ("hr", "White: random, Black: you"),
            ("", "Move 4, after 1... a1 2. b1 c3 3. c1 Cc2 4. d1"),
        )


@pytest.mark.parametrize(
    ("game", "shown"), [("achi", r"(wins|loses) in \d+|draw"), ("taki", "no engine")]
)
def test_other_games_have_branches_and_solved_ones_their_values(game, shown):
    (record,) = bg.read_records(SAMPLES / f"{game}-v1.json")
    other = next(move for move in record.start.legal_moves() if move != record.moves[0])
    with Terminal(f"replay {SAMPLES / f'{game}-v1.json'} --save study.json") as terminal:
        press(terminal, (f"m{other}\r", "in a branch"), ("e", shown), ("q", "Saved in study.json"))
    assert next(bg.read_records("study.json")).branches[0].moves == (other,)


def test_playing_on_from_a_finished_game_leaves_its_file(data_folder):
    run("play tak -p human -p human --clock 600 --save game.ptn", MOVES)
    before = Path("game.ptn").read_text()
    assert "--ply plays on" in run("resume game.ptn", status=1).stderr
    assert "no move 10" in run("resume --ply 10", status=2).stderr
    run("resume --ply 7", "Se1\n")
    (new,) = bg.read_records(*data_folder.glob("*.json"))
    assert (notation(new)[-6:], notation(new.branches[0]), new.outcome) == ("d1 Se1", "b4 e1", None)
    assert Path("game.ptn").read_text() == before


def test_playing_on_from_a_game_of_a_series_gives_a_single_game():
    run("play tak --size 3 -p random -p random --series 2 --save series.ptn")
    before = Path("series.ptn").read_text()
    run("resume series.ptn --ply 2 -p human -p human", "")
    assert reports("resume --json", "")[0]["players"] == ["human", "human"]
    assert Path("series.ptn").read_text() == before


def test_the_play_screen_numbers_its_moves_also_after_an_undo():
    screen = run("play tak -p human -p human", "a1\ne5\nc3\nundo\n").stdout
    assert re.findall("(?m)^Move.*", screen)[2:] == [
        "Move 2, after 1. a1 e5",
        "Move 2, after 1. a1 e5 2. c3",
        "Move 1, after 1. a1",
    ]


def test_no_command_shows_the_position_of_a_game_with_secrets():
    assert "position" not in run("play taki --seed 1", "help\n").stdout


def test_trying_again_after_a_lost_game():
    Path("game.ptn").write_text(
        '[TPS "2,x4/x5/x2,2,x2/x2,2C,x2/1,1,1,1,x 2 4"] [Player2 "human"] 4. -- b4 5. e1'
    )
    screen = words(run("practice game.ptn", "zz\nb3\ne1\n").stdout)
    question, wrong, right = screen.split("Black> ")[0], *screen.split("Black> ")[2:]
    assert "Mistake 1 of 1, move 4" in question
    assert "Black played b4. Find a better move." in question
    assert "b3 allows a forced road. The reply is e1. Try again." in wrong
    assert "e1" not in question
    assert re.search(r"e1 is good.* You solved 1 of 1\.", right)


def test_puzzles_from_a_file():
    Path("many.tps").write_text(
        f"1S,2S,x/2S,1S,2S/1S,2S,1S 1 5\nx3/2,2,x/1,1,x 1 3\n{QUIET}\n{QUIET}"
    )
    result = run("puzzles many.tps", "c1\nanswer\nskip\n")
    assert "No forced road was found in game 1" in result.stderr
    for expected in ("Solved: c1 wins.", "The answer: 8... 3b3+ 9. ", "You solved 1 of 3."):
        assert expected in result.stdout
    assert result.stdout.count("3b3+") == 1


def test_puzzles_from_ones_own_games():
    assert "makes a puzzle was found in your finished games" in run("puzzles").stdout
    run("play taki -p random -p random --rounds 1")
    run(["play", "tak", "--tps", QUIET, "-p", "human", "-p", "human"], "b1\nresign\n")
    assert "Find the forced road in 5 plies" in run("puzzles", "").stdout
    assert "has no engine" in run(["practice", SAMPLES / "taki-v1.json"], status=1).stderr


def test_a_long_comment_leaves_the_board_on_the_screen():
    Path("game.ptn").write_text(f'[Size "5"] {{{"word " * 400}the end}} 1. a1')
    with Terminal("replay game.ptn", LINES="24") as terminal:
        assert "the end" not in terminal.until("v shows all")
        press(terminal, ("v", "the end"), ("\x1b", "Ply 0 of 1"))
