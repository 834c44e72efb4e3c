"""The file to which a match appends its games, and from which it continues."""

import os
import re
import warnings
from collections.abc import Iterator
from itertools import islice, takewhile
from operator import eq
from pathlib import Path
from typing import Any

import attrs

from boardgames.arena.runner import GameResult, OutputSpec
from boardgames.arena.schedule import Schedule
from boardgames.core.protocol import Game
from boardgames.records.atomic import has_content, try_lock
from boardgames.records.formats import (
    format_for,
    read_records,
    read_source,
    record_text,
    text_source,
)
from boardgames.records.record import Record
from boardgames.records.source import MAX_GAME_CHARS, RecordError, RecordWarning

_HEAD_BYTES = 1 << 16
_OTHER_MATCH = (
    "the file holds games that are not of this match. To continue one, give the same game, "
    "players, seed, openings and limits; or else choose another file"
)


class MatchFile:
    def __init__(self, path: Path, game: Game[Any]) -> None:
        self._path, self._game = path, game
        self._format = format_for(path, game)
        self._file = path.open("ab+", buffering=0)
        if not try_lock(self._file):
            self.close()
            raise RecordError("another match is writing to this file", str(path))

    def close(self) -> None:
        self._file.close()

    def _head(self) -> bytes:
        with self._path.open("rb") as file:
            return file.read(_HEAD_BYTES)

    def seed(self) -> int | None:
        """That of the match in the file, even if its first game is torn."""
        text = _raw_tag("MatchSeed", self._head()) or ""
        return int(text) if re.fullmatch("-?[0-9]{1,4000}", text) else None

    def output(self, schedule: Schedule) -> OutputSpec:
        tags = ("Match", schedule.fingerprint()), ("MatchSeed", str(schedule.config.seed))
        return OutputSpec(self._path, tags)

    def earlier_games(self, schedule: Schedule) -> Iterator[GameResult]:
        fingerprint = schedule.fingerprint()
        self._drop_torn_game(fingerprint)
        if not has_content(self._path):
            return
        for number, record in enumerate(read_records(self._path, game=self._game), 1):
            round_number = record.tag("Round") or ""
            if record.tag("Match") != fingerprint or not round_number.isdecimal():
                raise RecordError(_OTHER_MATCH, str(self._path))
            if record.outcome is None or not _is_played_out(record):
                raise RecordError("the game is unfinished", str(self._path), game=number)
            yield GameResult(int(round_number) - 1, record.outcome, record.tag("Forfeit"))

    def _drop_torn_game(self, fingerprint: str) -> None:
        """Truncate what a crash during a write leaves, but nothing that could be another file."""
        size = end = self._file.seek(0, os.SEEK_END)
        is_ours = _raw_tag("Match", self._head()) == fingerprint
        while (start := self._last_start(end)) is not None and (is_ours or self.seed() is None):
            self._file.seek(start)
            if not self._is_torn(self._file.read(min(end - start, MAX_GAME_CHARS)), fingerprint):
                break
            end = start
        if end < size and (is_ours or end == 0):
            self._file.truncate(end)
            message = f"{self._path}: the last game was only partly written, and is played again"
            warnings.warn(message, RecordWarning, stacklevel=2)

    def _last_start(self, end: int) -> int | None:
        """The offset of the last line before `end` that starts as each game of a match does."""
        games = (Record.from_moves(self._game.start(seed), (), seed=seed) for seed in (1, 2))
        samples = [attrs.evolve(game, tags={"Match": str(game.seed)}) for game in games]
        first, second = (record_text(one, self._format).encode() for one in samples)
        header = bytes(
            a for a, _ in takewhile(lambda pair: eq(*pair), zip(first, second, strict=False))
        )
        start, offset = None, 0
        with self._path.open("rb") as file:
            while offset < end and (line := file.readline(MAX_GAME_CHARS)):
                # A power cut can leave zeros in place of what was being written.
                if line.startswith(header) or header.startswith(line.rstrip(b"\0")):
                    start = offset
                offset += len(line)
        return start

    def _is_torn(self, data: bytes, fingerprint: str) -> bool:
        source = text_source(data.decode(errors="replace"), self._game, {}, quiet=True)
        found = list(islice(read_source(source), 2))
        record = found[0] if isinstance(found[0], Record) else None
        match = _raw_tag("Match", data)
        if match is None:
            return record is None and not data.endswith(b"\n")
        lacks_seed = _raw_tag("MatchSeed", data) is None and re.fullmatch("[0-9a-f]{12}", match)
        is_whole = record and record.outcome and _is_played_out(record)
        return len(found) == 1 and bool(match == fingerprint or lacks_seed) and not is_whole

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


def _raw_tag(name: str, data: bytes) -> str | None:
    """A tag's first value in JSON or PTN that may be too torn to parse."""
    found = re.search(rf'\[\s*"?{name}"?,?\s+"([^"\n]*)"'.encode(), data)
    return found[1].decode(errors="replace") if found else None


def _is_played_out(record: Record[Any]) -> bool:
    limit = record.game.move_limit if record.max_moves is None else record.max_moves
    # A forfeit's tags may come before its moves, and then only the closing result shows the end.
    is_forfeit = record.tag("Forfeit") and (record.declared or not record.tag("Result"))
    return record.state.is_terminal() or len(record.moves) >= limit or bool(is_forfeit)
