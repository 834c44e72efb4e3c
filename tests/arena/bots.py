"""Players that misbehave, or that show where they ran."""

import asyncio
import atexit
import builtins
import multiprocessing
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import nullcontext, suppress
from pathlib import Path

from boardgames.players import RandomPlayer


class Crashes:
    def choose(self, view, context):
        print("about to fail")
        return 1 / 0


class Exits:
    def choose(self, view, context):
        raise SystemExit("bye")


class Cheats:
    def choose(self, view, context):
        return "a1"


class Dawdles:
    def choose(self, view, context):
        time.sleep(context.clock + 0.01)
        return view.legal_moves()[0]


class Remembers:
    """Its moves depend on how often it has been asked."""

    asked = 0

    def choose(self, view, context):
        self.asked += 1
        return view.legal_moves()[self.asked % len(view.legal_moves())]


class KillsOneWorker:
    """Plays at random, but the first process to ask it dies."""

    def __init__(self, marker):
        self.marker = Path(marker)

    def choose(self, view, context):
        if not self.marker.exists():
            self.marker.touch()
            os._exit(9)
        return RandomPlayer().choose(view, context)


class Kills:
    """Plays at random, and ends another process."""

    def __init__(self, pid: int):
        self.pid = pid

    def choose(self, view, context):
        os.kill(self.pid, signal.SIGKILL)
        return RandomPlayer().choose(view, context)


class Tuned:
    """A plain class with settings."""

    def __init__(self, noise: float = 0, walls=True, key="", offset=0):
        self.noise, self.walls, self.key, self.offset = noise, walls, key, offset

    def choose(self, view, context):
        return view.legal_moves()[0]


class Unprintable(Exception):  # noqa: N818
    def __str__(self):
        raise ValueError


class Raises:
    def __init__(self, error: str):
        self.error = error

    def choose(self, view, context):
        raise {**vars(builtins), **vars(asyncio), **globals()}[self.error]


class Returns:
    def __init__(self, value: str):
        self.value = value

    def choose(self, view, context):
        values = {"none": None, "list": [], "view": view, "generator": iter(x for x in "a")}
        return values[self.value]


class NeverReturns:
    """Starts a child, writes both process ids to `log`, and then sleeps, spins or locks up."""

    def __init__(self, how: str = "sleep", log: str = ""):
        self.how, self.log = how, log

    def choose(self, view, context):
        if self.log:
            child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
            with Path(self.log).open("a") as file:
                print(os.getpid(), child.pid, file=file)
        while True:
            if self.how == "sleep":
                time.sleep(600)
            elif self.how == "swallow":
                try:  # noqa: SIM105
                    time.sleep(600)
                except BaseException:
                    pass
            elif self.how == "lock":
                sum(range(10**15))  # Holds the interpreter lock.


class Dies:
    def choose(self, view, context):
        os._exit(9)


class Noisy:
    """Writes to stdout in every way, at every stage."""

    def __init__(self):
        atexit.register(print, "noise at exit")
        self.close()

    def choose(self, view, context):
        self.close()
        return view.legal_moves()[0]

    def close(self):
        print("noise")
        print("noise", file=sys.__stdout__)
        os.write(1, b"noise\n")
        subprocess.run("echo noise from a child", shell=True, check=True)


class Waits:
    """Plays `moves` moves in each process. Then it touches `marker` and waits."""

    played = 0

    def __init__(self, marker: str, moves: int = 0, swallow=False):
        self.marker, self.moves, self.swallow = marker, moves, swallow

    def choose(self, view, context):
        Waits.played += 1
        if Waits.played > self.moves:
            with suppress(BaseException) if self.swallow else nullcontext():
                Path(self.marker).touch()
                time.sleep(600)
        return view.legal_moves()[0]


class BoundToItsThread:
    def __init__(self, signals=False):
        self.db, self.signals = sqlite3.connect(":memory:"), signals

    def choose(self, view, context):
        self.db.execute("SELECT 1")
        if self.signals:
            signal.signal(signal.SIGALRM, signal.getsignal(signal.SIGALRM))
        return view.legal_moves()[0]

    def close(self):
        self.db.close()


class NeedsDefaults:
    """Fails unless it can read its move from stdin, and start processes in the usual way."""

    def choose(self, view, context):
        assert multiprocessing.get_start_method() == multiprocessing.get_all_start_methods()[0]
        return input()
