"""Optional dependencies, and what to say when one is missing."""

import sys
from importlib.util import find_spec

from boardgames.core.errors import BoardGamesError

# For each extra, the modules that it brings and their requirements, as in pyproject.toml.
REQUIREMENTS = {
    "testing": {"hypothesis": "hypothesis>=6.130"},
    "cluster": {"distributed": "dask[distributed]>=2024.1"},
    "rl": {"pettingzoo": "pettingzoo>=1.24"},
    "train": {"numpy": "numpy>=1.26", "scipy": "scipy>=1.12"},
    "web": {
        "markdown_it": "markdown-it-py>=3",
        "starlette": "starlette>=0.40",
        "uvicorn": "uvicorn>=0.30",
    },
}


class MissingExtraError(BoardGamesError, ModuleNotFoundError):
    """An optional dependency is not installed."""


def require_extra(purpose: str, extra: str) -> None:
    """Name the dependencies themselves, since our own name means another package to pip."""
    if not all(map(find_spec, REQUIREMENTS[extra])):
        wanted = " ".join(f'"{requirement}"' for requirement in REQUIREMENTS[extra].values())
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        raise MissingExtraError(
            f"{purpose} needs the extra {extra!r}. Run: {python} -m pip install {wanted}"
        )
