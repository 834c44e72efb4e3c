"""Replaying a game in subprocesses with other values of PYTHONHASHSEED."""

import os
import pickle
import subprocess
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import cloudpickle

from boardgames.core.protocol import Game

# For each state: the legal moves in notation, the seat to move and the outcome.
Transcript = list[dict[str, Any]]

_HASH_SEEDS = ("1", "2")


def replay(game: Game[Any], seed: int, notations: Sequence[str]) -> Transcript:
    """A game's transcript. It stops at the first move that is not legal."""
    state, transcript = game.start(seed), []
    for notation in [*notations, None]:
        moves = state.legal_moves()
        offered = list(map(str, moves))
        transcript.append(
            {"moves": offered, "player": state.player, "outcome": repr(state.outcome())}
        )
        if notation not in offered:
            break
        state = state.apply_unchecked(moves[offered.index(notation)])
    return transcript


class HashSeedCheck:
    """The processes start when they are first needed."""

    def __init__(self) -> None:
        self._processes: list[subprocess.Popen[bytes]] = []
        self.skip_reason: str | None = None

    def transcripts(self, game: Game[Any], seed: int, notations: Sequence[str]) -> list[Transcript]:
        """Each process's transcript; none, with a warning, if they cannot import the game."""
        if self.skip_reason is not None:
            return []
        try:
            # This sends the classes themselves if they are in the running script or a function.
            request = cloudpickle.dumps((game, seed, notations))
        except Exception as error:  # Those classes may hold anything.
            advice = "Move its classes into a module of their own, and import them from there"
            return self._skip(f"it cannot be sent to another process ({error}). {advice}")
        self._processes = self._processes or list(map(_start, _HASH_SEEDS))
        for process in self._processes:
            assert process.stdin
            pickle.dump(request, process.stdin)
            process.stdin.flush()
        answers = [pickle.load(process.stdout) for process in self._processes if process.stdout]
        for kind, answer in answers:
            if kind == "import":
                advice = "Put its module in a folder that is on sys.path, and import it by its name"
                return self._skip(f"another process cannot import it ({answer}). {advice}")
            if kind == "replay":
                raise AssertionError(f"in another process the game raised {answer}")
        return [answer for _, answer in answers]

    def _skip(self, cause: str) -> list[Transcript]:
        self.skip_reason = cause
        warnings.warn(f"the game was not compared across processes, since {cause}", stacklevel=2)
        return []

    def close(self) -> None:
        for process in self._processes:
            with suppress(BrokenPipeError), process:
                process.kill()


def _start(hash_seed: str) -> "subprocess.Popen[bytes]":
    # Run as a file, since importing this package would load Hypothesis, which is slow.
    path = os.pathsep.join([str(Path(__file__).parents[2]), *(p or os.curdir for p in sys.path)])
    return subprocess.Popen(
        [sys.executable, "-P", __file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": path},
    )


def _serve() -> None:
    # The game may print, and that must not get among the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    while True:
        request = pickle.load(sys.stdin.buffer)
        answer: tuple[str, object]
        stage = "import"
        try:
            arguments = pickle.loads(request)
            stage = "replay"
            answer = "account", replay(*arguments)
        except Exception as error:  # The game's own code may raise anything.
            answer = stage, f"{type(error).__name__}: {error}"
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    _serve()
