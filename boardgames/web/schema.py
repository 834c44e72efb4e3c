"""The database's schema, and the steps that bring an older one up to it."""

import json
import sqlite3
from contextlib import suppress
from typing import Any

from boardgames.core.protocol import hides_something
from boardgames.records.json_format import from_json, game_in
from boardgames.records.json_reading import Fields


def _create(db: sqlite3.Connection) -> None:
    db.execute(
        "CREATE TABLE tables (id TEXT PRIMARY KEY, version INTEGER NOT NULL, "
        "changed REAL NOT NULL, record TEXT NOT NULL, bots TEXT NOT NULL, links TEXT NOT NULL)"
    )
    db.execute(
        "CREATE TABLE tokens (token TEXT PRIMARY KEY, "
        "table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE)"
    )
    db.execute(
        "CREATE TABLE visits (visitor TEXT NOT NULL, "
        "token TEXT NOT NULL REFERENCES tokens ON DELETE CASCADE, PRIMARY KEY (visitor, token))"
    )


def _add_details(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE tables ADD details TEXT NOT NULL DEFAULT '{}'")
    db.execute("ALTER TABLE visits ADD is_listed INTEGER NOT NULL DEFAULT 1")
    for (table_id,) in db.execute("SELECT id FROM tables").fetchall():
        row = db.execute("SELECT record, bots FROM tables WHERE id = ?", [table_id]).fetchone()
        texts = map(json.dumps, _with_details(*map(json.loads, row)))
        db.execute("UPDATE tables SET record = ?, details = ? WHERE id = ?", [*texts, table_id])


def _with_details(record: dict[str, Any], bots: list[str | None]) -> tuple[Any, Any]:
    """Version 1 let a bot sit under the name of a pasted game's player, who now gets a credit."""
    is_over, pairs = "outcome" in record, list(zip(record["players"], bots, strict=True))
    until = len(record["moves"]) + is_over
    credits = [
        (seat, name, until) for seat, (name, bot) in enumerate(pairs) if bot not in (None, name)
    ]
    # A game that is not there to ask may have secrets.
    player, has_secrets = None, True
    with suppress(Exception):
        has_secrets = hides_something(game_in(record))
        player = None if is_over else from_json(Fields(record)).state.player
    details = {
        "credits": credits,
        "notices": [],
        "proposal": None,
        "is_supplied": has_secrets and "position" in record,
        "player": player,
        "has_secrets": has_secrets,
    }
    return record | {"players": [bot or name for name, bot in pairs]}, details


def _add_studies(db: sqlite3.Connection) -> None:
    db.execute(
        "CREATE TABLE studies (token TEXT PRIMARY KEY, visitor TEXT NOT NULL, origin TEXT, "
        "title TEXT NOT NULL, changed REAL NOT NULL)"
    )
    db.execute(
        "CREATE TABLE chapters (token TEXT NOT NULL REFERENCES studies ON DELETE CASCADE, "
        "number INTEGER NOT NULL, title TEXT NOT NULL, record TEXT NOT NULL, "
        "details TEXT NOT NULL, PRIMARY KEY (token, number))"
    )


_STEPS = (_create, _add_details, _add_studies)
SCHEMA_VERSION = len(_STEPS)


def upgrade(db: sqlite3.Connection, version: int) -> None:
    """In one transaction, so that a failure leaves the database as it was."""
    with db:
        db.execute("BEGIN EXCLUSIVE")
        for step in _STEPS[version:]:
            step(db)
        if version < SCHEMA_VERSION:
            db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
