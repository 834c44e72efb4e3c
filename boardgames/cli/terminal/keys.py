"""Reading single key presses."""

import codecs
import os
import re
import select
import signal
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

import click

from boardgames.cli.terminal.prompt import handling

ESCAPE, ENTER, BACKSPACE = "\x1b", "\n", "\x7f"
RIGHT, LEFT, DOWN, UP, END, HOME = "right", "left", "down", "up", "end", "home"

_KEY = re.compile(r"\x1b\[[0-9;]*.|\x1bO.|" + r"\xe0.|" * (os.name == "nt") + ".", re.DOTALL)
# Terminals differ in what they send for a key. Those that start with \xe0 are from Windows.
_NAMES = {
    sent: name
    for name, spellings in {
        RIGHT: ["\x1b[C", "\x1bOC", "\xe0M"],
        LEFT: ["\x1b[D", "\x1bOD", "\xe0K"],
        DOWN: ["\x1b[B", "\x1bOB", "\xe0P"],
        UP: ["\x1b[A", "\x1bOA", "\xe0H"],
        END: ["\x1b[F", "\x1bOF", "\x1b[4~", "\xe0O"],
        HOME: ["\x1b[H", "\x1bOH", "\x1b[1~", "\xe0G"],
        ENTER: ["\r"],
        BACKSPACE: ["\b"],
    }.items()
    for sent in spellings
}
_END_OF_INPUT = "\x04"


class Keyboard:
    """Several keys can arrive in one read, as over a slow connection."""

    def __init__(self) -> None:
        self._keys: deque[str] = deque()
        self._decode = codecs.getincrementaldecoder(sys.stdin.encoding)("replace").decode

    def has_key(self) -> bool:
        if sys.platform == "win32":
            import msvcrt

            return bool(self._keys) or msvcrt.kbhit()
        return bool(self._keys or select.select([sys.stdin], [], [], 0)[0])

    def read(self) -> str:
        """Raises `EOFError` at the end of input."""
        while not self._keys:
            self._keys += _KEY.findall(self._fetch())
        if (key := self._keys.popleft()) == _END_OF_INPUT:
            raise EOFError
        return _NAMES.get(key, key)

    def _fetch(self) -> str:
        if sys.platform == "win32":
            return click.getchar()
        data = os.read(sys.stdin.fileno(), 1024)
        return self._decode(data) if data else _END_OF_INPUT


@contextmanager
def keyboard() -> Iterator[Keyboard]:
    """Within this block a key is neither echoed nor lost, even while the program computes."""
    if sys.platform == "win32":
        yield Keyboard()
        return
    import termios
    import tty

    settings = termios.tcgetattr(sys.stdin)
    try:
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        # After Ctrl-Z the shell leaves its own settings.
        with handling(signal.SIGCONT, lambda: tty.setcbreak(sys.stdin, termios.TCSANOW)):
            yield Keyboard()
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSADRAIN, settings)
