import shlex
import signal
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

import boardgames as bg
from boardgames.arena import match
from boardgames.tak import Tak
from boardgames.tak.bots import TEIPlayer
from boardgames.tak.engine.tei_player import split_command
from tests.cli.running import is_running, run, wait_until, words
from tests.engine.test_tinue import QUIET

OURS = [sys.executable, "-m", "boardgames", "tei"]
FAKE = [sys.executable, str(Path(__file__).with_name("fake_engine.py"))]


def answers(*lines):
    return run("tei", "".join(f"{line}\n" for line in lines)).stdout.splitlines()


def test_the_handshake():
    said = answers("tei", "isready")
    assert said[0].startswith("id name boardgames")
    assert "option name HalfKomi type spin default 0 min -128 max 128" in said
    assert said[-2:] == ["teiok", "readyok"]


@pytest.mark.parametrize(
    "set_up",
    [
        ["teinewgame 3", "position startpos moves c3 a1 b1 b3"],
        ["teinewgame size 3 halfkomi 4", "position tps x,x,2/x,x,x/1,x,x 1 2 moves b1 b3 "],
        ["stop", "", "what " * 2000 + "position tps x,2,2/x3/1,1,x 1 3 moves"],
    ],
)
@pytest.mark.parametrize(
    "limit",
    ["depth 3", "nodes 500", "movetime 900", "wtime 9000 btime 9 winc 0 binc 0", "infinite"],
)
def test_one_best_move_for_each_go(set_up, limit):
    *reports, last = answers(*set_up, f"go {limit}")
    assert last == "bestmove c1"
    assert reports[-1].split()[1:9:2] == ["depth", "time", "nodes", "score"]
    assert reports[-1].endswith("score cp 29999 pv c1")


def test_komi_is_in_half_flats():
    position = "position tps 1,2S,1/2S,1S,2S/2,2,x 1 6"
    for half_komi, wins in [(1, True), (2, False)]:
        said = answers(f"setoption name HalfKomi value {half_komi}", position, "go depth 2")
        assert ("cp 29999" in said[-2]) == wins


def test_several_lines():
    said = answers("setoption name MultiPV value 3", "teinewgame 5", "go depth 2")
    assert len({line.split(" pv ")[1][:2] for line in said[-4:-1]}) == 3


@pytest.mark.parametrize(
    "wrong", ["teinewgame 9", "position startpos moves a1 a1", "position tps x", "position"]
)
def test_a_wrong_position_is_reported_and_not_searched(wrong):
    said = answers("teinewgame 5", wrong, "go depth 1", "isready")
    assert said[0].startswith("info string error")
    assert said[-2:] == ["bestmove none", "readyok"]


def test_isready_and_stop_are_heard_during_a_search():
    with subprocess.Popen(OURS, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        heard = (line.split()[0] for line in engine.stdout if not line.startswith("info"))
        for lines, answer in [
            ("teinewgame 6\ngo infinite\nisready", "readyok"),
            ("stop", "bestmove"),
        ]:
            print(lines, file=engine.stdin, flush=True)
            assert next(heard) == answer
        print("stop\nquit", file=engine.stdin, flush=True)
        assert list(heard) == []
    assert engine.returncode == 0


def test_our_own_engine_plays_as_an_outside_one():
    outside = TEIPlayer(command=shlex.join(OURS), nodes=2000, patience=60)
    assert match(Tak(komi=2), [outside, "random"], games=2, seed=1).players[0].wins == 2


def assert_all_ended(log):
    wait_until(lambda: not any(map(is_running, log.read_text().split()[:2])))


@pytest.mark.parametrize(
    ("windows", "command", "expected"),
    [
        (True, r'"C:\Program Files\tak.exe" --tei', [r"C:\Program Files\tak.exe", "--tei"]),
        (True, r"""C:\O'Neil\tak --net="a b" """, [r"C:\O'Neil\tak", "--net=a b"]),
        (False, r"my\ engine 'a b' #1", ["my engine", "a b", "#1"]),
    ],
)
def test_a_command_is_split_without_its_quotes(windows, command, expected):
    assert split_command(command, windows=windows) == expected


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("hangs", "did not say bestmove"),
        ("babbles", "did not say bestmove"),
        ("dies", r"said bestmove, with status 1\. The end of its stderr: .*noise \| no network$"),
        ("zz", "cannot read 'zz'"),
        ("Sa1", "cannot play 'Sa1'"),
    ],
)
def test_a_faulty_engine_forfeits_and_leaves_no_process(fault, cause, tmp_path):
    player = TEIPlayer(command=shlex.join([*FAKE, fault, str(tmp_path / "log")]), patience=60)
    player.warm_up(Tak())
    player.time = player.patience = 0.01 if "did not" in cause else 60
    with pytest.raises(bg.BoardGamesError, match=cause):
        player.choose(Tak().start())
    assert_all_ended(tmp_path / "log")


def test_an_engine_is_sent_only_the_options_that_it_names(tmp_path):
    log = tmp_path / "log"
    with closing(TEIPlayer(command=shlex.join([*FAKE, "a1", str(log)]), patience=60)) as player:
        player.choose(Tak(size=3).start(), bg.Context(clock=2, increment=0.02))
        assert log.read_text().splitlines()[1:] == [
            "tei",
            "teinewgame 3",
            "isready",
            "position tps x3/x3/x3 1 1",
            "go wtime 2000 btime 2000 winc 20 binc 20",
        ]
        with pytest.raises(bg.BoardGamesError, match="no option for komi"):
            player.choose(Tak(komi=2).start())


def test_in_play_a_faulty_engine_forfeits_and_a_file_cannot_start_one(tmp_path):
    player = shlex.quote(f"tei:command={shlex.join([*FAKE, 'zz', str(tmp_path / 'log')])}")
    assert "You won by forfeit" in words(run(f"play tak -p {player} -p human").stdout)
    run(f"play tak -p human -p {player} --save {tmp_path / 'game.json'}")
    assert "a file cannot start" in run(f"resume {tmp_path / 'game.json'}", status=2).stderr


def test_a_missing_program_is_refused_before_any_game():
    assert (
        "no program 'nosuch'" in run("match tak -p tei:command=nosuch -p random", status=2).stderr
    )


@pytest.mark.parametrize(("ending", "jobs"), [("SIGTERM", 1), ("SIGHUP", 2)])
def test_ending_a_match_ends_its_engines(ending, jobs, tmp_path):
    (log := tmp_path / "log").touch()
    player = f"tei:command={shlex.join([*FAKE, 'hangs', str(log)])},patience=90"
    command = [
        *OURS[:-1],
        "match",
        "tak",
        "-p",
        player,
        "-p",
        "random",
        "--games=1",
        f"--jobs={jobs}",
    ]
    # The tests themselves may run with this signal ignored.
    heed = partial(signal.signal, getattr(signal, ending), signal.SIG_DFL)
    with subprocess.Popen(command, preexec_fn=heed) as process:
        while "go" not in log.read_text():
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(getattr(signal, ending))
    assert_all_ended(log)


def test_the_sizes_and_komis_are_declared():
    (line,) = (line for line in answers("tei") if line.startswith("size"))
    sizes, komis = (part.split() for part in line.removeprefix("size").split("halfkomi"))
    assert (sizes, komis) == (list("345678"), list(map(str, range(-128, 129))))


@pytest.mark.parametrize("second", ["teinewgame size 3", "teinewgame 3"])
def test_a_games_komi_ends_with_it(second):
    search = "position tps 1,2S,1/2S,1S,2S/2,2,x 1 6", "go depth 2"
    assert "cp 29999" not in answers("teinewgame size 3 halfkomi 4", *search)[-2]
    assert "cp 29999" in answers("teinewgame size 3 halfkomi 4", second, *search)[-2]


def test_only_the_newer_dialect_has_wdl_and_solved_scores():
    won, lost = "position tps x,2,2/x3/1,1,x 1 3", "position tps 1,x2/1,1,x/x,2S,2S 2 4"
    assert (
        " score solved win 1 wdl 1000 0 0 " in answers("teinewgame size 3", won, "go depth 2")[-2]
    )
    assert " score solved loss " in answers("teinewgame size 3", lost, "go depth 6")[-2]
    assert {"wdl", "solved"}.isdisjoint(answers("teinewgame 3", won, "go depth 2")[-2].split())
    open_game = answers("teinewgame size 5", "go depth 2")[-2].split()
    assert sum(map(int, open_game[open_game.index("wdl") :][1:4])) == 1000
    said = answers("teinewgame size 3", "position", "go")
    assert (said[0][:11], said[-1]) == ("info error ", "bestmove --")


@pytest.mark.parametrize("go", ["go", "go solved"])
@pytest.mark.parametrize("new_game", ["teinewgame 5", "teinewgame size 5"])
def test_a_search_without_a_limit_ends_when_it_has_solved(new_game, go):
    with subprocess.Popen(OURS, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        print(f"{new_game}\nposition tps {QUIET}\n{go}", file=engine.stdin, flush=True)
        assert next(line for line in engine.stdout if "bestmove" in line) == "bestmove 3b3+\n"


def test_reserves_that_are_set_within_a_game_end_with_it_and_others_stay():
    # With one stone left, any flat ends the game.
    search = "position tps x4/x4/x,2,x2/1,1,x2 1 3", "go depth 1"
    option, new_game = "setoption name Flats value 3", "teinewgame size 4"

    def wins(*commands):
        said = [line for line in answers(*commands) if line.startswith("info")]
        return "solved win 1" in said[-1]

    assert wins(new_game, option, *search)
    assert not wins(new_game, option, *search, new_game, *search)
    assert wins(option, new_game, *search, new_game, *search)


def test_our_own_engine_is_told_the_reserves():
    game = Tak(size=4, stones=(3, 9), capstones=1, komi=0.5)
    with closing(TEIPlayer(command=shlex.join(OURS), depth=1, patience=60)) as player:
        state = game.read_position("x4/x4/x,2,x2/1,1,1C,2S 1 3")
        assert state.apply(player.choose(state)).outcome().reason == "flats"


def test_an_engine_of_the_newer_dialect_gets_its_komi_with_the_game(tmp_path, monkeypatch):
    monkeypatch.setenv("OFFERS", "size 5 halfkomi 0\nsize 3 6 halfkomi 0 4\n")
    command = shlex.join([*FAKE, "a1", str(log := tmp_path / "log")])
    with closing(TEIPlayer(command=command, time=2, depth=5, patience=60)) as player:
        player.choose(Tak(size=3, komi=2).start())
        assert log.read_text().splitlines()[2:] == [
            "isready",
            "teinewgame size 3 halfkomi 4",
            "isready",
            "position tps x3/x3/x3 1 1",
            "go movetime 2000 depth 5",
        ]
        for game, cause in [
            (Tak(komi=2), "not play 5x5 with komi 2"),
            (Tak(size=4), "not play on 4x4"),
            (Tak(stones=9), "no option Flats"),
        ]:
            with pytest.raises(bg.BoardGamesError, match=cause):
                player.choose(game.start())
