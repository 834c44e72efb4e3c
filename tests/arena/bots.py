"""Players that misbehave, or that show where they ran."""

import os
import signal
import time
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
