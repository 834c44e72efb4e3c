"""Tables in SQLite. A change is committed before it is acknowledged or broadcast."""

import json
import sqlite3
from pathlib import Path
from time import time
from typing import Any

import attrs

from boardgames.core.errors import BoardGamesError
from boardgames.records.json_format import from_json, to_json
from boardgames.records.json_reading import Fields
from boardgames.web.table import Link, WebTable

SCHEMA_VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE tables (
    id TEXT PRIMARY KEY, version INTEGER NOT NULL, changed REAL NOT NULL,
    record TEXT NOT NULL, bots TEXT NOT NULL, links TEXT NOT NULL
);
CREATE TABLE tokens (
    token TEXT PRIMARY KEY, table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE
);
CREATE TABLE visits (
    visitor TEXT NOT NULL, token TEXT NOT NULL REFERENCES tokens ON DELETE CASCADE,
    PRIMARY KEY (visitor, token)
);
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
_LISTED = 200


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
            + ("BEGIN EXCLUSIVE; COMMIT;" if version else _SCHEMA)
        )

    def close(self) -> None:
        self._db.close()

    def count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM tables").fetchone()[0])

    def save(self, *tables: WebTable) -> None:
        with self._db:
            for table in tables:
                links = {token: attrs.asdict(link) for token, link in table.links.items()}
                texts = map(json.dumps, (to_json(table.record), table.bots, links))
                self._db.execute(
                    "INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
                    "version = excluded.version, changed = excluded.changed, "
                    "record = excluded.record, links = excluded.links",
                    [table.id, table.version, time(), *texts],
                )
                rows = [(token, table.id) for token in table.links]
                self._db.executemany("INSERT OR IGNORE INTO tokens VALUES (?, ?)", rows)

    def delete(self, table: WebTable) -> None:
        with self._db:
            self._db.execute("DELETE FROM tables WHERE id = ?", [table.id])

    def table_id(self, token: str) -> str | None:
        row = self._db.execute("SELECT table_id FROM tokens WHERE token = ?", [token]).fetchone()
        return row[0] if row else None

    def load(self, table_id: str) -> WebTable:
        query = "SELECT version, record, bots, links FROM tables WHERE id = ?"
        version, *texts = self._db.execute(query, [table_id]).fetchone()
        record, bots, links = map(json.loads, texts)
        return WebTable(
            id=table_id,
            version=version,
            record=from_json(Fields(record)),
            bots=tuple(bots),
            links={token: Link(**link) for token, link in links.items()},
        )

    def note_visit(self, visitor: str, token: str) -> None:
        with self._db:
            self._db.execute("INSERT OR IGNORE INTO visits VALUES (?, ?)", [visitor, token])

    def has_visited(self, visitor: str, token: str) -> bool:
        query = "SELECT 1 FROM visits WHERE visitor = ? AND token = ?"
        return bool(self._db.execute(query, [visitor, token]).fetchone())

    def visited(self, visitor: str) -> list[dict[str, Any]]:
        """Public summaries of the tables that a browser has visited, latest first."""
        rows = self._db.execute(
            "SELECT token, changed, record, links FROM visits JOIN tokens USING (token) "
            "JOIN tables ON table_id = id WHERE visitor = ? ORDER BY changed DESC LIMIT ?",
            [visitor, _LISTED],
        )
        return [
            {
                "token": token,
                "changed": changed,
                "role": json.loads(links)[token]["role"],
                "game": (record := json.loads(text))["game"],
                "players": record["players"],
                "moves": len(record["moves"]),
                "over": "outcome" in record,
            }
            for token, changed, text, links in rows
        ]
