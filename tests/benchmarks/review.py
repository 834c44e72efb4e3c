"""How long a 60-ply game of 6x6 Tak takes to review, alone and on a server with other tables.

All of it is held to one core. Needs Linux.
"""

import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle
from pathlib import Path
from statistics import median

import attrs

import boardgames as bg
from boardgames.tak import Tak
from boardgames.tak.analysis import review
from tests.benchmarks.measuring import report
from tests.web.serving import Server

PLIES, GAMES = 60, 5


def games():
    """Between weak players, whose mistakes and threats give the prover the most work."""
    for seed in count():
        record = bg.play(Tak(size=6, komi=2), ["engine:level=3", "engine:level=4"], seed=seed)
        if PLIES <= len(record.moves) < PLIES + 6:
            yield attrs.evolve(record, moves=record.moves[:PLIES])


def seconds_for(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def review_on(server, record):
    token = server.ask("studies", {"game": "tak", "text": bg.dumps(record)})["token"]
    while (step := server.ask(f"studies/{token}/review", {}))["done"] < step["total"]:
        pass


def delays_while(server, is_running):
    """Of a move a quarter second at another table."""
    host, *_ = server.create("tak", "me", "me", text="2,x4/x5/x5/x5/1,x4 1 2")
    delays, moves = [], cycle(["a1>", "a5>", "b1<", "b5<"])
    while is_running():
        delays.append(seconds_for(server.play, host, next(moves)))
        time.sleep(0.25)
    return delays


if __name__ == "__main__":
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    records = [record for record, _ in zip(games(), range(GAMES), strict=False)]
    alone = [seconds_for(list, review(record)) for record in records]
    report(f"The slowest of {GAMES} reviews, s", max(alone), at_most=20)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as threads:
        running = Server(Path(folder) / "tables.sqlite")
        try:
            until = time.monotonic() + 10
            idle = delays_while(running, lambda: time.monotonic() < until)
            slowest = records[alone.index(max(alone))]
            served = threads.submit(seconds_for, review_on, running, slowest)
            busy = delays_while(running, lambda: not served.done())
        finally:
            running.kill()
    report("That game on a new server, s", served.result(), at_most=20)
    for label, delays in [("before", idle), ("meanwhile", busy)]:
        report(f"A move at another table {label}: median, ms", 1000 * median(delays))
        report(f"A move at another table {label}: slowest, ms", 1000 * max(delays))
