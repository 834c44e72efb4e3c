"""The user's saved games."""

import os
import re
from datetime import datetime
from hashlib import blake2b
from pathlib import Path

from platformdirs import user_data_path

from boardgames.core.errors import BoardGamesError
from boardgames.core.files.atomic import write_whole


def folder() -> Path:
    return Path(os.environ.get("BOARDGAMES_DATA") or user_data_path("boardgames", False) / "games")


def new_path(game_name: str) -> Path:
    """A path in the folder that no other game has."""
    name = re.sub(r"\W+", "-", game_name.rpartition(":")[2].lower())
    return folder() / f"{name}-{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(3).hex()}.json"


def remember(path: Path) -> None:
    """Leave a pointer to a game that is saved elsewhere, so that it is listed too."""
    path = path.resolve()
    if path.parent != folder().resolve() or path.suffix != ".json":
        folder().mkdir(parents=True, exist_ok=True)
        pointer = folder() / f"{blake2b(bytes(path), digest_size=8).hexdigest()}.link"
        write_whole(pointer, [str(path)], overwrite=True)


def saved_games() -> list[Path]:
    """The files of all saved games, latest first."""
    elsewhere = (Path(link.read_text(encoding="utf-8")) for link in folder().glob("*.link"))
    files = [path for path in [*folder().glob("*.json"), *elsewhere] if path.is_file()]
    return sorted(files, key=lambda path: path.stat().st_mtime_ns, reverse=True)


def latest() -> Path:
    for path in saved_games():
        return path
    raise BoardGamesError("no game is saved yet; name a file")
