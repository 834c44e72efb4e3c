"""Tables in SQLite. A change is committed before it is acknowledged or broadcast."""

import json
import sqlite3
from pathlib import Path
from time import time
from typing import Any

import attrs

from boardgames.core.errors import BoardGamesError
from boardgames.web.links import FRIEND, Link
from boardgames.web.schema import SCHEMA_VERSION, upgrade
from boardgames.web.stored_table import StoredTable
from boardgames.web.study_store import StudyStore
from boardgames.web.table import WebTable

_LISTED, _RUNNING = 200, 20
_COLUMNS = "id, version, changed, record, bots, links, details"


def _from_row(table_id: str, version: int, changed: float, *texts: Any) -> StoredTable:
    record, bots, links, details = map(json.loads, texts)
    links = {token: Link(**link) for token, link in links.items()}
    return StoredTable(table_id, version, changed, record, bots, links, details)


class Store:
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # It holds the tokens and the seeds.
        try:
            self._db = sqlite3.connect(path, timeout=0, check_same_thread=False)
            try:
                self._open()
            except BaseException:
                self._db.close()
                raise
        except (sqlite3.Error, BoardGamesError) as error:
            busy = getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY"
            cause = "another server is using it" if busy else error
            raise BoardGamesError(f"cannot open {path}: {cause}") from error
        self.studies = StudyStore(self._db)

    def _open(self) -> None:
        # Tables are also kept in memory, so no second server may write.
        self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > SCHEMA_VERSION:
            raise BoardGamesError(
                f"it has schema version {version}, and this program reads {SCHEMA_VERSION}; "
                "upgrade boardgames"
            )
        if not version and self._db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise BoardGamesError("it is another program's database")
        self._db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
        )
        upgrade(self._db, version)

    def close(self) -> None:
        self._db.close()

    def count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM tables").fetchone()[0])

    def save(self, *tables: WebTable | StoredTable) -> None:
        with self._db:
            for one in tables:
                table = one if isinstance(one, StoredTable) else StoredTable.of(one, time())
                links = {
                    token: attrs.asdict(link, recurse=False) for token, link in table.links.items()
                }
                texts = map(json.dumps, (table.record, table.bots, links, table.details))
                self._db.execute(
                    f"INSERT INTO tables ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?) "
                    "ON CONFLICT (id) DO UPDATE SET version = excluded.version, "
                    "changed = excluded.changed, record = excluded.record, bots = excluded.bots, "
                    "links = excluded.links, details = excluded.details",
                    [table.id, table.version, table.changed, *texts],
                )
                rows = [(token, table.id) for token in table.links]
                self._db.executemany("INSERT OR IGNORE INTO tokens VALUES (?, ?)", rows)

    def delete(self, table_id: str) -> None:
        with self._db:
            self._db.execute("DELETE FROM tables WHERE id = ?", [table_id])

    def table_id(self, token: str) -> str | None:
        row = self._db.execute("SELECT table_id FROM tokens WHERE token = ?", [token]).fetchone()
        return row[0] if row else None

    def read(self, table_id: str) -> StoredTable:
        query = f"SELECT {_COLUMNS} FROM tables WHERE id = ?"
        return _from_row(*self._db.execute(query, [table_id]).fetchone())

    def note_visit(self, visitor: str, token: str) -> None:
        with self._db:
            self._db.execute("INSERT OR REPLACE INTO visits VALUES (?, ?, 1)", [visitor, token])

    def unlist(self, visitor: str, token: str) -> None:
        """The visit is still known, since an accepted invitation opens only for its visitor."""
        with self._db:
            query = "UPDATE visits SET is_listed = 0 WHERE visitor = ? AND token = ?"
            self._db.execute(query, [visitor, token])

    def has_visited(self, visitor: str, token: str) -> bool:
        query = "SELECT 1 FROM visits WHERE visitor = ? AND token = ?"
        return bool(self._db.execute(query, [visitor, token]).fetchone())

    def visited(self, visitor: str) -> list[tuple[str, StoredTable]]:
        """The tokens that a browser has used, each with its table, latest first."""
        rows = self._db.execute(
            f"SELECT token, {_COLUMNS} FROM visits JOIN tokens USING (token) JOIN tables "
            "ON table_id = id WHERE visitor = ? AND is_listed ORDER BY changed DESC LIMIT ?",
            [visitor, _LISTED],
        )
        return [(token, _from_row(*row)) for token, *row in rows]

    def unfinished_with_friends(self, visitor: str) -> list[str]:
        """A browser's latest such tokens, found without parsing any table."""
        rows = self._db.execute(
            "SELECT token FROM visits JOIN tokens USING (token) JOIN tables ON table_id = id "
            "WHERE visitor = ? AND NOT instr(record, ?) AND instr(links, ?) "
            "ORDER BY changed DESC LIMIT ?",
            [visitor, '"outcome": {', json.dumps(FRIEND), _RUNNING],
        )
        return [token for (token,) in rows]
