"""A TEI engine's subprocess, with line-based input and output."""

import os
import signal
import subprocess
import weakref
from collections import deque
from contextlib import suppress
from queue import Empty, Full, Queue
from threading import Event, Thread
from time import perf_counter
from typing import IO

from boardgames.core.errors import ForfeitError
from boardgames.core.messages import quote

_MAX_LINE_CHARS = 65_536
_MAX_QUEUED_LINES = 256
_STDERR_LINES, _STDERR_CHARS = 5, 400
_POLL_SECONDS = 0.05
_SECONDS_TO_QUIT = 0.5


class EngineProcess:
    """A running program. It and its children end when this is closed or dropped."""

    def __init__(self, words: list[str]) -> None:
        try:
            process = subprocess.Popen(
                words,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,
            )
        except OSError as error:
            raise ForfeitError(f"cannot start {quote(words[0])}: {error.strerror}") from error
        self._incoming: Queue[str] = Queue(_MAX_QUEUED_LINES)
        self._outgoing: Queue[str] = Queue()
        closed = Event()
        # Threads, since a program that neither reads nor writes must not block us.
        Thread(target=_read, args=(process.stdout, self._incoming, closed), daemon=True).start()
        Thread(target=_write, args=(process.stdin, self._outgoing), daemon=True).start()
        self._process, self._stderr = process, deque[str](maxlen=_STDERR_LINES)
        self._drain = Thread(target=_keep_tail, args=(process.stderr, self._stderr), daemon=True)
        self._drain.start()
        self.close = weakref.finalize(self, _end, process, self._outgoing, closed)

    def send(self, line: str) -> None:
        self._outgoing.put(line)

    def read_until(self, word: str, seconds: float, stop: Event | None = None) -> list[list[str]]:
        """The words of `option` and `size` lines, and last of the one that starts with `word`."""
        deadline = perf_counter() + seconds
        lines: list[list[str]] = []
        while perf_counter() < deadline:
            if stop is not None and stop.is_set():
                self.send("stop")
                stop = None
            with suppress(Empty):
                if not (line := self._incoming.get(timeout=_POLL_SECONDS)):
                    raise ForfeitError(
                        f"the engine ended before it said {word}{self._post_mortem()}"
                    )
                words = line.split()
                if words[:1] == [word]:
                    return [*lines, words]
                if words[:1] in (["option"], ["size"]) and len(lines) < _MAX_QUEUED_LINES:
                    lines.append(words)
        raise ForfeitError(f"the engine did not say {word} within {seconds:.3g} seconds")

    def _post_mortem(self) -> str:
        status = ""
        with suppress(subprocess.TimeoutExpired):
            code = self._process.wait(_SECONDS_TO_QUIT)
            status = f", by signal {-code}" if code < 0 else f", with status {code}"
        self._drain.join(_SECONDS_TO_QUIT)  # A child of the engine may keep the pipe open.
        tail = " | ".join(tuple(self._stderr))[-_STDERR_CHARS:]
        return status + f". The end of its stderr: {tail}" * bool(tail)


def _keep_tail(stream: IO[str], tail: deque[str]) -> None:
    with stream:
        while line := stream.readline(_MAX_LINE_CHARS):
            if not line[0].isspace():  # The indented frames of a stack trace would hide its cause.
                tail.append(line.strip())


def _read(stream: IO[str], incoming: Queue[str], closed: Event) -> None:
    with stream:
        line = "\n"
        while line and not closed.is_set():
            line = stream.readline(_MAX_LINE_CHARS)
            while not closed.is_set():
                with suppress(Full):
                    incoming.put(line, timeout=_POLL_SECONDS)
                    break


def _write(stream: IO[str], outgoing: Queue[str]) -> None:
    with suppress(OSError), stream:
        for line in iter(outgoing.get, ""):
            print(line, file=stream, flush=True)


def _end(process: subprocess.Popen[str], outgoing: Queue[str], closed: Event) -> None:
    outgoing.put("quit")
    outgoing.put("")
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
