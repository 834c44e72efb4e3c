"""The file to which a match appends its games, and from which it continues."""

import os
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from boardgames.arena.schedule import Schedule
from boardgames.arena.umpire import Keeping, Played
from boardgames.core.files.atomic import is_taken
from boardgames.core.files.formats import format_for, read_records
from boardgames.core.files.json_format import JSON
from boardgames.core.files.source import RecordError, RecordWarning
from boardgames.core.protocol import Game

_OTHER_MATCH = (
    "the file holds games that are not of this match. To continue one, give the same game, "
    "players, seed, openings and limits; or else choose another file"
)


class Journal:
    def __init__(self, path: Path, game: Game[Any]) -> None:
        self._path, self._game = path, game
        self._is_json = format_for(path, game) is JSON

    def seed(self) -> int | None:
        """That of the match in the file, if there is one."""
        if not is_taken(self._path):
            return None
        text = next(read_records(self._path, game=self._game)).tag("MatchSeed") or ""
        if not text.removeprefix("-").isdecimal():
            raise RecordError(_OTHER_MATCH, str(self._path))
        return int(text)

    def keeping(self, schedule: Schedule) -> Keeping:
        tags = ("Match", schedule.fingerprint()), ("MatchSeed", str(schedule.terms.seed))
        return Keeping(self._path, tags)

    def earlier_games(self, schedule: Schedule) -> Iterator[Played]:
        if not is_taken(self._path):
            return
        fingerprint = schedule.fingerprint()
        faults: list[RecordError] = []
        for record in read_records(self._path, game=self._game, on_error=faults.append):
            number = record.tag("Round") or ""
            if faults:
                raise faults[0]
            if record.tag("Match") != fingerprint or not number.isdecimal() or not record.outcome:
                raise RecordError(_OTHER_MATCH, str(self._path))
            yield Played(int(number) - 1, record.outcome, record.tag("Forfeit"))
        if faults and not (len(faults) == 1 and self._cut_unfinished_line()):
            raise faults[0]

    def _cut_unfinished_line(self) -> bool:
        """Mend what a power cut in the middle of a write leaves."""
        with self._path.open("rb+") as file:
            whole = sum(len(line) for line in file if line.endswith(b"\n"))
            if not self._is_json or not 0 < whole < file.tell():
                return False
            file.truncate(whole)
        message = f"{self._path}: the last game was only partly written, and is played again"
        warnings.warn(message, RecordWarning, stacklevel=2)
        return True

    def append(self, text: str) -> None:
        """All of the text or none of it."""
        with self._path.open("ab+", buffering=0) as file:
            size = file.seek(0, os.SEEK_END)
            if size and (file.seek(size - 1), file.read(1))[1] != b"\n":
                text = f"\n{text}"
            rest = memoryview(text.encode())
            try:
                while rest:
                    rest = rest[file.write(rest) :]
            except BaseException:
                file.truncate(size)
                raise
