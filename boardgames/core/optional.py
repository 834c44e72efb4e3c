"""Optional dependencies, and what to say when one is missing."""

import sys
from importlib.util import find_spec

from boardgames.core.errors import BoardGamesError


class MissingExtraError(BoardGamesError, ModuleNotFoundError):
    """An optional dependency is not installed."""


def require_extra(purpose: str, extra: str, *modules: str) -> None:
    """Name the requirements themselves, since our own name means another package to pip."""
    if all(map(find_spec, modules)):
        return
    from importlib.metadata import requires

    entries = (entry.partition(";") for entry in requires("boardgames") or ())
    wanted = " ".join(f'"{name.strip()}"' for name, _, marker in entries if f'"{extra}"' in marker)
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    raise MissingExtraError(
        f"{purpose} needs the extra {extra!r}. Run: {python} -m pip install {wanted}"
    )
