"""Helpers for messages."""

import os
from collections.abc import Iterable
from pathlib import Path

_MAX_QUOTE_CHARS = 60


def quote(value: object) -> str:
    """Show a user's value in a message: short, and with control characters escaped."""
    text = repr(value)
    return text if len(text) <= _MAX_QUOTE_CHARS else f"{text[:_MAX_QUOTE_CHARS]}…"


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """Say that a name is unknown, and suggest the nearest one."""
    from difflib import get_close_matches

    names = list(known)
    problem = f"unknown {kind} {quote(name)}"
    if nearest := get_close_matches(str(name)[:_MAX_QUOTE_CHARS].lower(), names, n=1):
        return f"{problem}; did you mean {nearest[0]!r}?"
    return f"{problem}; choose from {', '.join(names)}" if names else f"{problem}; there are none"


def counted(number: int, noun: str) -> str:
    """`1 card`, `2 cards`."""
    return f"{number:,} {noun if number == 1 else 'plies' if noun == 'ply' else noun + 's'}"


def as_sentence(clause: object) -> str:
    text = str(clause)
    return f"{text[:1].upper()}{text[1:]}."


def describe_error(error: BaseException) -> str:
    """An exception from a user's code, with the innermost line that is theirs."""
    import sysconfig
    import traceback

    libraries = map(sysconfig.get_path, ("stdlib", "purelib"))
    not_theirs = (f"{Path(__file__).parents[1]}{os.sep}", *libraries, "<")
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(not_theirs)]
    place = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    return f"{type(error).__name__}: {error}".removesuffix(": ") + place
