import re
import signal

import pytest

import boardgames as bg
from tests.cli.running import Terminal, reports, run, words

TWO_PEOPLE = "-p human -p human"
DEAL = "--position 'r5 r6 king / g3 y8 b9 | r7 | b1 | 0'"
COLOR_CODE = r"\x1b\[(\d+;)*[349]\d(;\d+)*m"


def play(arguments, *lines):
    """The screen, up to where it says where the game is saved."""
    screen = run(f"play {arguments}", "".join(f"{line}\n" for line in lines)).stdout
    return screen.partition("Saved in")[0]


@pytest.mark.parametrize("name", bg.games())
def test_json_ends_with_moves_that_replay_to_the_scores(name):
    header, ending = reports(f"play {name} -p random -p random --seed 2 --json")
    state = bg.load(name, **header["options"]).start(2)
    for move in ending["moves"]:
        state = state.apply(move)
    assert ending == {
        "moves": ending["moves"],
        "scores": list(state.scores()),
        "reason": state.outcome().reason,
    }


def test_the_number_of_players_sets_the_seats():
    header, _ = reports("play taki --rounds 1 -p random -p random -p random --json")
    assert header["options"]["seats"] == 3


def test_the_move_limit_is_announced():
    assert "drawn at the limit of 3 moves" in play("tak -p random -p random --max-moves 3")


def test_tak_shows_the_call_the_last_move_and_the_result():
    screen = play(f"tak --size 3 {TWO_PEOPLE}", "c3", " A1 ", "b 1", "b3", "c1")
    assert "Last move: b1  Tak!" in screen
    assert "White: 2 flats, 8 stones left" in screen
    assert "(W)   (W)   (W)" in screen
    assert screen.endswith("White won with a road, for 16 points.\n")


def test_a_wrong_move_says_why_and_asks_again():
    screen = play(f"tak --tps 'x3/x3/1,2S,x 1 3' {TWO_PEOPLE}", "a1>", "zz", "", "a1+")
    assert "a wall on b1 blocks the way" in screen
    assert "Cannot read 'zz'" in screen
    assert "White played a1+." in screen


def test_help_moves_and_hint():
    screen = play("tapatan --position 'XX./OO./... X'", "HELP", "moves", "hint")
    assert "go back to your previous turn" in screen
    assert "a1  b1  c1  c2  c3" in screen
    assert "Try c3" in screen


def test_undo_goes_back_to_your_own_turn_and_the_game_goes_on_as_it_would_have():
    command = "play tak -p human -p random --seed 1 --json"
    undone = reports(command, "undo\na1\nSc3\nundo\nundo\nb2\n")[-1]
    assert undone == reports(command, "b2\n")[-1]
    assert len(undone["moves"]) == 2


def test_resigning_loses():
    assert play("tapatan", "resign").endswith("You resigned. O won.\n")
    assert reports("play tapatan --json", "resign\n")[-1]["scores"] == [0, 1]


@pytest.mark.parametrize("lines", [["quit"], []])
def test_quit_and_the_end_of_input_leave_cleanly(lines):
    assert "You left the game." in play("achi", *lines)


def test_taki_shows_your_hand_and_only_counts_of_the_others():
    screen = play(f"taki -p human -p random {DEAL}", "r5")
    assert "Your hand: r5  r6  king" in screen
    assert "Playable:  r5  r6  king" in screen
    assert "Next comes a red card or a 7." in screen
    assert "Seat 1 drew 1 card." in screen
    assert not re.search("g3|y8|b9|b1", screen)


def test_nobody_is_asked_for_a_forced_pass():
    deal = "--position '+3 r1 r3 / g3 y8 | r7 | b1 | 0'"
    screen = play(f"taki --edition shafir116 {TWO_PEOPLE} {deal}", "+3")
    assert "Seat 1 passed. Seat 1 drew 3 cards." in words(screen)


def test_a_users_game_and_a_variant_are_playable():
    assert "You won (last)." in play("tests.games:Nim --stones 3", "3")
    screen = play(f"tests.core.test_variant:NoWalls {TWO_PEOPLE}", "a1", "d4", "Sb2")
    assert "NoWalls does not allow it" in screen


def test_tab_completes_and_the_line_can_be_edited():
    pytest.importorskip("readline")
    with Terminal("play tapatan") as terminal:
        terminal.until("X> ")
        terminal.type("junk\x15res\t\n")
        assert "You resigned" in terminal.until("won")


def test_ctrl_c_leaves_cleanly_while_a_bot_thinks():
    with Terminal("play tak -p minimax:depth=50 -p human") as terminal:
        terminal.until("or help")
        terminal.wait_until_busy()
        terminal.process.send_signal(signal.SIGINT)
        assert "Traceback" not in terminal.until("You left the game")


@pytest.mark.parametrize(("environment", "colored"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_color_follows_no_color(environment, colored):
    with Terminal(f"play taki {DEAL} --seats 2", **environment) as terminal:
        assert bool(re.search(COLOR_CODE, terminal.until("Seat 0> "))) == colored


def test_two_people_at_taki_never_share_a_screen():
    with Terminal(f"play taki {TWO_PEOPLE} {DEAL}", NO_COLOR="1") as terminal:
        assert "king" not in terminal.until("Seat 0, press Enter")
        terminal.type("\n")
        assert "king" in terminal.until("Seat 0> ")
        terminal.type("r5\n")
        _, erased, after = terminal.until("Seat 1, press Enter").partition("\x1b[3J")
        assert erased
        terminal.type("\n")
        after += terminal.until("Seat 1> ")
        assert "g3" in after
        assert "king" not in after


@pytest.mark.parametrize(
    ("arguments", "players"),
    [
        ("taki --seats 3 -p heuristic", ["human", "heuristic", "heuristic"]),
        ("achi -p Human", ["human", "minimax"]),
    ],
)
def test_a_lone_bot_is_the_opponent(arguments, players):
    assert reports(f"play {arguments} --json", "")[0]["players"] == players


def test_the_rules_can_be_read_at_the_prompt():
    assert "center_required" in play("achi", "rules")


def test_help_has_only_the_games_own_flags_and_bots():
    tak, taki = (run(f"play {name} --help").stdout for name in ("tak", "taki"))
    assert [word in tak for word in ("--series", "engine", "planner")] == [True, True, False]
    assert [word in taki for word in ("--series", "engine", "planner")] == [False, False, True]


def test_another_game_brings_its_own_screen_and_command(register):
    register("kalah = kalah_board:BoardKalah")
    screen = run("play kalah -p human -p human", "help\n3\n").stdout
    assert "Type the number of one of your pits" in screen
    assert "( 4) ( 4) ( 0) ( 5) ( 5) ( 5) [ 1]" in screen
    assert run("stores").stdout == "0 0\n1 0\n"
