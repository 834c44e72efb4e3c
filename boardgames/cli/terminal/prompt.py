"""Reading what a person types."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from threading import Event, current_thread, main_thread
from typing import Any

from rich.console import Console

from boardgames.render.console import plain

with suppress(ImportError):  # Windows lacks it, and its console edits lines by itself.
    import readline

_TICK = 0.1
_SAVE_CURSOR, _RESTORE_CURSOR = "\x1b7", "\x1b8"


def at_keyboard() -> bool:
    return sys.stdin.isatty()


def ask(terminal: Console, prompt: str, completions: Sequence[str] = ()) -> str:
    """One line, with editing and tab completion. Raises `EOFError` at the end of input."""
    if at_keyboard() and terminal.is_terminal and not terminal.stderr:
        _complete_from(completions)
        return input(prompt)
    terminal.print(prompt, end="")
    line = input()
    if not at_keyboard():
        terminal.print(plain(line))
    return line


class _ExpiredError(Exception):
    """Interrupts `input` from a signal handler."""


def ask_until(
    terminal: Console, question: Callable[[], str | None], completions: Sequence[str] = ()
) -> str:
    """Like `ask`, with a prompt of fixed width that is kept current. At `None`, it returns `""`."""
    shown = question()
    if shown is None:
        return ""
    if not hasattr(signal, "setitimer"):  # On Windows, the time is checked after the line.
        return ask(terminal, shown, completions)

    continued = Event()

    def tick() -> None:
        nonlocal shown
        # After Ctrl-Z the shell has taken the line, so the caller must ask again.
        if (text := question()) is None or continued.is_set():
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise _ExpiredError
        # Past the terminal's width, the cursor has left the prompt's row.
        typed = readline.get_line_buffer() if "readline" in sys.modules else ""
        fits = len(text + typed) < terminal.width
        if text != shown and fits and terminal.is_terminal and not terminal.is_dumb_terminal:
            shown = text
            os.write(terminal.file.fileno(), f"{_SAVE_CURSOR}\r{text}{_RESTORE_CURSOR}".encode())

    with (
        suppress(_ExpiredError),
        handling(signal.SIGCONT, continued.set),
        handling(signal.SIGALRM, tick) as is_handled,
    ):
        try:
            signal.setitimer(signal.ITIMER_REAL, _TICK * is_handled, _TICK)
            return ask(terminal, shown, completions)
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    terminal.print()
    return ""


def while_suspended(
    pause: Callable[[], AbstractContextManager[None]],
) -> AbstractContextManager[Any]:
    """Inside this block, Ctrl-Z stops the process within `pause`."""

    def suspend() -> None:
        with pause():
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            signal.raise_signal(signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, handler)

    return handling(signal.SIGTSTP, suspend) if hasattr(signal, "SIGTSTP") else nullcontext()


@contextmanager
def handling(number: int, action: Callable[[], object]) -> Iterator[bool]:
    """Yields whether the signal is handled, which only the main thread can arrange."""
    if current_thread() is not main_thread():
        yield False
        return
    earlier = signal.signal(number, lambda *_: action())
    try:
        yield True
    finally:
        signal.signal(number, earlier)


def forget_typed_lines() -> None:
    if "readline" in sys.modules:
        readline.clear_history()


def _complete_from(words: Sequence[str]) -> None:
    if "readline" not in sys.modules:
        return

    def complete(typed: str, index: int) -> str | None:
        matches = [word for word in words if word.lower().startswith(typed.lower())]
        return matches[index] if index < len(matches) else None

    readline.set_completer(complete)
    readline.set_completer_delims(" ")
    is_libedit = "libedit" in (readline.__doc__ or "")
    readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")
