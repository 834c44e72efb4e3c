"""Reading what a person types."""

import sys
from collections.abc import Sequence
from contextlib import suppress

from rich.console import Console

from boardgames.render.console import plain

with suppress(ImportError):  # Windows lacks it, and its console edits lines by itself.
    import readline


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
