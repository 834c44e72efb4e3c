"""Studies in SQLite. Each game of one, a chapter, has a row of its own."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from time import time
from typing import Any, NamedTuple

from boardgames.web import limits
from boardgames.web.limits import HTTPError
from boardgames.web.links import new_token

_LISTED = 200


class StoredChapter(NamedTuple):
    """Its record and details are as JSON holds them."""

    title: str
    record: Mapping[str, Any]
    details: Mapping[str, Any]


class StudyStore:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def made_from(self, visitor: str, origin: str) -> str | None:
        """The study that a browser has already made of the same games."""
        query = "SELECT token FROM studies WHERE visitor = ? AND origin = ?"
        row = self._db.execute(query, [visitor, origin]).fetchone()
        return row[0] if row else None

    def add(
        self, visitor: str, origin: str | None, title: str, chapters: Sequence[StoredChapter]
    ) -> str:
        if self._db.execute("SELECT count(*) FROM studies").fetchone()[0] >= limits.MAX_STUDIES:
            reason = f"the server holds its limit of {limits.MAX_STUDIES:,} studies; delete some"
            raise HTTPError(507, reason)
        with self._db:
            row = [token := new_token(), visitor, origin, json.dumps(title), time()]
            self._db.execute("INSERT INTO studies VALUES (?, ?, ?, ?, ?)", row)
            for number, chapter in enumerate(chapters):
                self._write(token, number, chapter)
        return token

    def save(self, token: str, number: int, chapter: StoredChapter) -> None:
        with self._db:
            self._write(token, number, chapter)
            self._db.execute("UPDATE studies SET changed = ? WHERE token = ?", [time(), token])

    def _write(self, token: str, number: int, chapter: StoredChapter) -> None:
        title, record, details = map(json.dumps, chapter)
        if len(record) > limits.MAX_CHAPTER_CHARS:
            raise HTTPError(413, f"a game here may have {limits.MAX_CHAPTER_CHARS:,} characters")
        row = [token, number, title, record, details]
        self._db.execute("INSERT OR REPLACE INTO chapters VALUES (?, ?, ?, ?, ?)", row)

    def read(self, token: str, number: int) -> StoredChapter:
        query = "SELECT title, record, details FROM chapters WHERE token = ? AND number = ?"
        is_possible = 0 <= number < limits.MAX_CHAPTERS
        if not (row := is_possible and self._db.execute(query, [token, number]).fetchone()):
            raise HTTPError(404, "there is no such study, or no such game in it")
        return StoredChapter(*map(json.loads, row))

    def titles(self, token: str) -> list[str]:
        query = "SELECT title FROM chapters WHERE token = ? ORDER BY number"
        return [json.loads(title) for (title,) in self._db.execute(query, [token])]

    def delete(self, token: str) -> None:
        with self._db:
            self._db.execute("DELETE FROM studies WHERE token = ?", [token])

    def listed(self, visitor: str) -> list[dict[str, Any]]:
        """Those that a browser has made, latest first."""
        rows = self._db.execute(
            "SELECT token, title, changed FROM studies WHERE visitor = ? "
            "ORDER BY changed DESC LIMIT ?",
            [visitor, _LISTED],
        )
        return [
            {"token": token, "title": json.loads(title), "changed": changed}
            for token, title, changed in rows
        ]
