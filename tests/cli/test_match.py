import json
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest

from tests.cli.running import reports, run, words

MATCH = "match tapatan -p minimax:depth=1 -p random --seed 1"


def test_json_lists_the_players_in_the_order_given():
    (report,) = reports("match tapatan -p random -p perfect --games 20 --seed 1 --json")
    loser, winner = report["players"]
    assert (report["games"], loser["name"], winner["name"]) == (20, "random", "perfect")
    assert winner["score"] == (winner["wins"] + winner["draws"] / 2) / 20 > 0.8
    assert winner["score_interval"][0] < winner["score"]


def test_a_users_bot_that_prints_and_fails():
    command = "match achi -p tests.arena.bots:Crashes -p random --games 2"
    (report,) = reports(f"{command} --json")
    assert (report["players"][0]["score"], report["players"][0]["elo"]) == (0, None)
    assert "forfeited 2 games, first game 1, as X: ZeroDivision" in words(run(command).stdout)


def test_an_openings_file_as_people_save_it(tmp_path):
    (tmp_path / "clean").write_text("a1 b2\nb1 c3\n")
    (tmp_path / "saved").write_bytes(b"\xef\xbb\xbf# Ours\r\n\r\n1. A1\tB2 \r\nb1, c3 # sharp")
    clean, saved = (
        reports(f"{MATCH} --openings {tmp_path / n} --json") for n in ("clean", "saved")
    )
    assert clean == saved != reports(f"{MATCH} --json")
    (tmp_path / "wrong").write_text("a1\n\nb1 b1\n")
    assert "line 3: cannot read" in run(f"{MATCH} --openings {tmp_path / 'wrong'}", status=1).stderr


def test_processes_give_the_same_result():
    assert reports(f"{MATCH} --jobs 2 --json") == reports(f"{MATCH} --json")


def test_a_process_that_dies_is_reported(tmp_path):
    bot = f"tests.arena.bots:KillsOneWorker:marker={tmp_path / 'died'}"
    assert "a process died" in run(f"match achi -p {bot} -p random --jobs 2", status=1).stderr


@contextmanager
def cluster(folder, workers):
    """The address of a cluster on this machine, and its processes with the scheduler first."""
    pytest.importorskip("distributed")
    contact = folder / "scheduler.json"
    shared = ["--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", contact]
    worker = ["worker", "--no-nanny", "--nthreads", "1", "--local-directory", folder]
    scheduler = ["scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:
        processes = []
        for arguments in (scheduler, *[worker] * workers):
            processes.append(subprocess.Popen([sys.executable, "-m", "dask", *arguments, *shared]))
            stack.callback(processes[-1].wait)
            stack.callback(processes[-1].kill)
        while not (contact.exists() and contact.read_text().rstrip().endswith("}")):
            assert processes[0].poll() is None
            time.sleep(0.1)
        yield json.loads(contact.read_text())["address"], processes


def test_a_cluster_that_loses_a_worker_gives_the_same_result(tmp_path):
    bot = f"tests.arena.bots:KillsOneWorker:marker={tmp_path / 'died'}"
    command = f"match achi -p {bot} -p random --seed 1 --games 40 --json"
    with cluster(tmp_path, workers=2) as (address, processes):
        spread = reports(f"{command} --scheduler {address}")
        assert 9 in [process.poll() for process in processes]
    assert spread == reports(command)


def test_a_lost_scheduler_is_reported(tmp_path):
    with cluster(tmp_path, workers=1) as (address, (scheduler, _)):
        bot = f"tests.arena.bots:Kills:pid={scheduler.pid}"
        failed = run(f"match achi -p {bot} -p random --scheduler {address}", status=1)
    assert "the scheduler was lost" in failed.stderr


@pytest.mark.parametrize(
    ("address", "cause"), [("127.0.0.1", "missing port"), ("ftp://127.0.0.1:1", "scheme 'ftp'")]
)
def test_a_malformed_address_is_refused_with_its_cause(address, cause):
    pytest.importorskip("distributed")
    assert cause in words(run(f"{MATCH} --scheduler {address}", status=2).stderr)


@pytest.mark.parametrize(
    "arguments", ["-p random", "-p human -p random", "-p random -p random --clock fast"]
)
def test_wrong_usage(arguments):
    run(f"match achi {arguments}", status=2)
