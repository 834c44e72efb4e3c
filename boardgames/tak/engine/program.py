"""An outside engine as a process that we exchange lines with."""

import os
import signal
import subprocess
import weakref
from contextlib import suppress
from queue import Empty, Full, Queue
from threading import Event, Thread
from time import perf_counter
from typing import IO

from boardgames.core.errors import ForfeitError
from boardgames.core.messages import quote

_LONGEST_LINE = 65_536
_LINES_HELD = 256
_GLANCE = 0.05
_SECONDS_TO_QUIT = 0.5


class Program:
    """A running program. It and its children end when this is closed or dropped."""

    def __init__(self, words: list[str]) -> None:
        try:
            process = subprocess.Popen(
                words,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,
            )
        except OSError as error:
            raise ForfeitError(f"cannot start {quote(words[0])}: {error.strerror}") from error
        self._heard: Queue[str] = Queue(_LINES_HELD)
        self._to_say: Queue[str] = Queue()
        closed = Event()
        # Threads, since a program that neither reads nor writes must not block us.
        Thread(target=_listen, args=(process.stdout, self._heard, closed), daemon=True).start()
        Thread(target=_speak, args=(process.stdin, self._to_say), daemon=True).start()
        self.close = weakref.finalize(self, _end, process, self._to_say, closed)

    def say(self, line: str) -> None:
        self._to_say.put(line)

    def until(self, word: str, seconds: float, stop: Event | None = None) -> list[list[str]]:
        """The words of the `option` lines, and last of the line that starts with `word`."""
        deadline = perf_counter() + seconds
        lines: list[list[str]] = []
        while perf_counter() < deadline:
            if stop is not None and stop.is_set():
                self.say("stop")
                stop = None
            with suppress(Empty):
                if not (line := self._heard.get(timeout=_GLANCE)):
                    raise ForfeitError(f"the engine ended before it said {word}")
                words = line.split()
                if words[:1] == [word]:
                    return [*lines, words]
                if words[:1] == ["option"] and len(lines) < _LINES_HELD:
                    lines.append(words)
        raise ForfeitError(f"the engine did not say {word} within {seconds:.3g} seconds")


def _listen(stream: IO[str], heard: Queue[str], closed: Event) -> None:
    with stream:
        line = "\n"
        while line and not closed.is_set():
            line = stream.readline(_LONGEST_LINE)
            while not closed.is_set():
                with suppress(Full):
                    heard.put(line, timeout=_GLANCE)
                    break


def _speak(stream: IO[str], to_say: Queue[str]) -> None:
    with suppress(OSError), stream:
        for line in iter(to_say.get, ""):
            print(line, file=stream, flush=True)


def _end(process: subprocess.Popen[str], to_say: Queue[str], closed: Event) -> None:
    to_say.put("quit")
    to_say.put("")
    try:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_SECONDS_TO_QUIT)
    finally:
        if hasattr(os, "killpg"):
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
        closed.set()
