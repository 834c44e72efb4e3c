"""The file to which a match appends its games, and from which it continues."""

import os
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from boardgames.arena.runner import GameResult, OutputSpec
from boardgames.arena.schedule import Schedule
from boardgames.core.protocol import Game
from boardgames.live import move_limit
from boardgames.records.atomic import has_content
from boardgames.records.formats import format_for, open_text, read_records, read_stream
from boardgames.records.record import Record
from boardgames.records.source import RecordError, RecordWarning

_OTHER_MATCH = (
    "the file holds games that are not of this match. To continue one, give the same game, "
    "players, seed, openings and limits; or else choose another file"
)


class MatchFile:
    def __init__(self, path: Path, game: Game[Any]) -> None:
        self._path, self._game = path, game
        format_for(path, game)
        self._file = path.open("ab+", buffering=0)
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                self.close()
                raise RecordError("another match is writing to this file", str(path)) from None

    def close(self) -> None:
        self._file.close()

    def seed(self) -> int | None:
        """That of the match in the file, if there is one."""
        if not has_content(self._path):
            return None
        text = next(read_records(self._path, game=self._game)).tag("MatchSeed") or ""
        if not text.removeprefix("-").isdecimal():
            raise RecordError(_OTHER_MATCH, str(self._path))
        return int(text)

    def output(self, schedule: Schedule) -> OutputSpec:
        tags = ("Match", schedule.fingerprint()), ("MatchSeed", str(schedule.config.seed))
        return OutputSpec(self._path, tags)

    def earlier_games(self, schedule: Schedule) -> Iterator[GameResult]:
        if not has_content(self._path):
            return
        fingerprint, whole = schedule.fingerprint(), 0
        fault: RecordError | None = None
        with open_text(self._path) as stream:
            for found in read_stream(stream, str(self._path), self._game, {}):
                if fault:
                    raise fault
                if isinstance(found, RecordError):
                    fault = found
                elif (
                    found.tag("Match") != fingerprint or not (found.tag("Round") or "").isdecimal()
                ):
                    raise RecordError(_OTHER_MATCH, str(self._path))
                elif found.outcome is None or not _is_played_out(found):
                    fault = RecordError("the game is unfinished", str(self._path), game=whole + 1)
                else:
                    whole += 1
                    yield GameResult(
                        int(found.tag("Round") or 0) - 1, found.outcome, found.tag("Forfeit")
                    )
        if fault:
            self._cut_off_last_game(fingerprint.encode(), whole, fault)

    def _cut_off_last_game(self, fingerprint: bytes, whole: int, fault: RecordError) -> None:
        """Mend what a power cut during a write leaves. A game's first line has the mark."""
        offset, begun = 0, 0
        with self._path.open("rb") as file:
            for line in file:
                begun += fingerprint in line
                if begun > whole or not line.endswith(b"\n"):
                    break
                offset += len(line)
            else:
                raise fault
        self._file.truncate(offset)
        message = f"{self._path}: the last game was only partly written, and is played again"
        warnings.warn(message, RecordWarning, stacklevel=2)

    def append(self, text: str) -> None:
        """All of the text or none of it."""
        file = self._file
        if size := file.seek(0, os.SEEK_END):
            file.seek(size - 1)
            text = text if file.read(1) == b"\n" else f"\n{text}"
        rest = memoryview(text.encode())
        try:
            while rest:
                rest = rest[file.write(rest) :]
        except BaseException:
            file.truncate(size)
            raise


def _is_played_out(record: Record[Any]) -> bool:
    limit = move_limit(record.game, record.max_moves)
    return record.state.is_terminal() or len(record.moves) >= limit or bool(record.tag("Forfeit"))
