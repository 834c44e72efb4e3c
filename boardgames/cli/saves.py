"""The folder of saved games, and saving a game as it is played."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from hashlib import blake2b
from pathlib import Path
from time import monotonic
from typing import Any

import click
from platformdirs import user_data_path
from rich.console import Console

from boardgames.core.errors import BoardGamesError
from boardgames.core.protocol import Game
from boardgames.frontends import analyst_class
from boardgames.options.building import games_within
from boardgames.options.players import HUMAN
from boardgames.options.registry import name_of
from boardgames.records.atomic import has_content, write_atomically
from boardgames.records.formats import format_for, record_text
from boardgames.records.json_format import JSON
from boardgames.records.record import Record, with_date
from boardgames.render.console import plain, print_error, printable

# Each save writes the whole game. Past this many moves, saving between bots' moves may take only
# a share of the time, or a very long game would crawl.
_LONG_GAME = 500
_SHARE_OF_TIME = 0.1


class _File:
    """A save file that is overwritten only if nothing else has changed it."""

    def __init__(self, path: Path, *, ours: bool = False, is_study: bool = False) -> None:
        self.path = path
        self.problem = ""
        self._seen = self._stat() if ours else None
        self._listed = is_study

    def _stat(self) -> tuple[int, int, int] | None:
        if not self.path.exists():
            return None
        facts = self.path.stat()
        return facts.st_ino, facts.st_size, facts.st_mtime_ns

    def write(self, records: Sequence[Record[Any]]) -> bool:
        """Return whether it worked. A problem is reported when it first arises."""
        problem = ""
        try:
            form = format_for(self.path, records[0].game)
            if folder() in self.path.parents[:2]:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            ours = self._seen is not None and self._seen == self._stat()
            write_atomically(self.path, [record_text(one, form) for one in records], overwrite=ours)
            self._seen = self._stat()
        except FileExistsError:
            problem = "something else has written there"
        except OSError as error:
            problem = error.strerror or str(error)
        except BoardGamesError as error:
            problem = str(error)
        if problem and problem != self.problem:
            print_error(f"Cannot save to {self.path}: {problem}. The game goes on.")
        self.problem = problem
        if not (problem or self._listed):
            self._listed = True
            with suppress(OSError, UnicodeError):  # The game is safe; it only goes unlisted.
                remember(self.path)
        return not problem


class Saver:
    """Saves to the chosen file, and to the data folder if there is none or it fails.

    A study stays out of the list of saved games, so that `resume` never takes it for the latest.
    """

    def __init__(self, path: Path | None, *, resumed: bool = False, is_study: bool = False) -> None:
        self._is_study = is_study
        self._chosen = None if path is None else _File(path, ours=resumed, is_study=is_study)
        self._fallback: _File | None = None
        self._saved_in: Path | None = None
        self._records: Sequence[Record[Any]] = ()
        self._next_save = 0.0

    def is_due(self, moves: int) -> bool:
        """Whether to save between two moves of bots."""
        return moves <= _LONG_GAME or monotonic() >= self._next_save

    def save(self, *records: Record[Any]) -> None:
        began, records = monotonic(), tuple(map(with_date, records))
        self._records = records
        if self._chosen and self._chosen.write(records):
            self._saved_in = self._chosen.path
        else:
            if self._fallback is None:
                path = new_path(name_of(records[0].game), "studies" if self._is_study else "")
                self._fallback = _File(path, is_study=self._is_study)
            self._saved_in = self._fallback.path if self._fallback.write(records) else None
        self._next_save = began + (monotonic() - began) / _SHARE_OF_TIME

    def report_location(self, terminal: Console, *, finished: bool) -> None:
        """Print where the game is saved. Raises if that is not the chosen file."""
        if not self._records:
            return
        if self._saved_in is None:
            with suppress(BoardGamesError):
                text = "".join(record_text(record, JSON) for record in self._records)
                click.echo(f"Put this in a .json file to keep the game:\n{text}", err=True)
            raise click.ClickException("the game could not be saved")
        if self._chosen and self._chosen.problem:
            raise click.ClickException(printable(f"the game is saved in {self._saved_in} instead"))
        terminal.print(plain(f"Saved in {self._saved_in}", "dim"), soft_wrap=True)
        if self._is_study:
            return
        last = self._records[-1]
        advice = ["To look back: boardgames replay" if finished else "To go on: boardgames resume"]
        if finished and HUMAN in last.players and analyst_class(last.game):
            advice.append("To try again where you went wrong: boardgames practice")
        for line in advice:
            terminal.print(plain(line + _own_game_flag(last.game), "dim"), soft_wrap=True)


def new_file(path: Path | None, game: Game[Any]) -> Path | None:
    """Refuse, before anyone moves, a file that is taken or cannot hold this game."""
    if path is not None:
        format_for(path, game)
        if has_content(path):
            raise BoardGamesError(f"{path} exists; resume that game, or choose another name")
    return path


def _own_game_flag(game: Game[Any]) -> str:
    """The `--game` flags that a user's own classes need, since a file cannot cause an import."""
    by_module: dict[str, str] = {}
    for name in map(name_of, games_within(game)):
        if ":" in name:
            by_module.setdefault(name.partition(":")[0], name)
    return "".join(f" --game {name}" for name in by_module.values())


def folder() -> Path:
    return Path(os.environ.get("BOARDGAMES_DATA") or user_data_path("boardgames", False) / "games")


def new_path(game_name: str, subfolder: str = "") -> Path:
    """A path in the folder that no other game has."""
    name = re.sub(r"\W+", "-", game_name.rpartition(":")[2].lower())
    return (
        folder() / subfolder / f"{name}-{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(3).hex()}.json"
    )


def remember(path: Path) -> None:
    """Leave a pointer to a game that is saved elsewhere, so that it is listed too."""
    path = path.resolve()
    if path.parent != folder().resolve() or path.suffix != ".json":
        folder().mkdir(parents=True, exist_ok=True)
        pointer = folder() / f"{blake2b(bytes(path), digest_size=8).hexdigest()}.link"
        write_atomically(pointer, [str(path)], overwrite=True)


def saved_games() -> list[Path]:
    """The files of all saved games, latest first."""
    elsewhere = (Path(link.read_text(encoding="utf-8")) for link in folder().glob("*.link"))
    files = [path for path in [*folder().glob("*.json"), *elsewhere] if path.is_file()]
    return sorted(files, key=lambda path: path.stat().st_mtime_ns, reverse=True)


def latest() -> Path:
    for path in saved_games():
        return path
    raise BoardGamesError("no game is saved yet; name a file")
