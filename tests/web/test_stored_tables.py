"""Databases as earlier releases wrote them, behind today's server."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

STORED = Path(__file__).parents[1] / "stored"


def restore(name, folder, *changes):
    with closing(sqlite3.connect(folder / "tables.sqlite")) as database:
        database.executescript(";".join([(STORED / name).read_text(), *changes]))


def row_of(server, visitor):
    return server.ask("home", Cookie=f"boardgames-visitor={visitor}")["earlier"][0]


def test_version_1(start_server, tmp_path):
    restore("tables-v1-friends.sql", tmp_path)
    (server := start_server()).restart()
    waiting = row_of(server, "waiter")
    assert (waiting["title"], waiting["player"]) == ("Achi", 1)
    server.play(server.look(waiting["token"])["invitations"][0]["token"], "a1")

    pasted = row_of(server, "paster")
    assert pasted["result"].startswith("Alice won")
    assert server.ask(f"links/{pasted['token']}/record")["players"] == ["Alice", "Bob"]
    server.act(pasted["token"], "undo")
    assert server.look(pasted["token"])["names"] == ["Alice", "Engine level 1"]

    # Cy accepted the invitation after the rematch was laid, and Dan has not yet.
    tokens = [row_of(server, visitor)["token"] for visitor in ("ada", "bea", "cy")]
    first = server.look(tokens[0])
    assert first["isSupplied"]
    tokens.append(
        server.visit(next(one["token"] for one in first["invitations"] if one["seats"] == [3]))
    )
    sequels = [server.ask(f"links/{token}/rematch", {})["token"] for token in tokens]
    assert [server.look(token)["seats"] for token in sequels] == [[1], [2], [3], [0]]
    server.act(sequels[0], "resign")
    assert all(server.look(token)["result"] for token in sequels)


def test_version_1_with_a_game_that_is_gone(start_server, tmp_path):
    gone = """UPDATE tables SET record = replace(record, '"achi"', '"gone:Game"')"""
    restore("tables-v1-friends.sql", tmp_path, gone)
    row = row_of(server := start_server(), "waiter")
    assert row["isBroken"]
    assert server.send(f"links/{row['token']}/stop", {})[0] == 200
    assert server.ask(f"links/{row['token']}/record")["moves"] == ["b2"]


def test_a_migration_that_fails_leaves_the_database_as_it_was(tmp_path, monkeypatch):
    store = pytest.importorskip("boardgames.web.store")
    restore("tables-v1-friends.sql", tmp_path)

    def contents():
        with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as database:
            return [*database.iterdump(), *database.execute("PRAGMA user_version")]

    def fail(*_):
        raise sqlite3.OperationalError("database or disk is full")

    before = contents()
    monkeypatch.setattr("boardgames.web.schema._with_details", fail)
    with pytest.raises(store.BoardGamesError, match="disk is full"):
        store.Store(tmp_path / "tables.sqlite")
    assert contents() == before


def test_version_2(start_server, tmp_path):
    restore("tables-v2.sql", tmp_path)
    server = start_server()
    ada, bea = (row_of(server, visitor)["token"] for visitor in ("ada", "bea"))
    table = server.look(ada)
    assert table["names"] == ["Ada", "Casual", "Cy"]
    assert [name for name, _ in table["captions"]] == ["Ada", "Bea"]
    assert (table["proposal"]["kind"], len(table["notices"])) == ("draw", 2)
    assert table["clocks"] == {"left": [605, None, 600], "running": None, "pause": 0}
    assert server.act(bea, "reclaim") == 200


def test_version_3(start_server, tmp_path):
    restore("tables-v3.sql", tmp_path)
    server = start_server()
    (study,) = server.ask("home", Cookie="boardgames-visitor=ada")["studies"]
    chapter = server.ask(f"studies/{study['token']}/enter", {})["chapter"]
    assert (study["title"], len(chapter["titles"])) == ("Tak: 2 games", 2)
    assert chapter["review"]["mistakes"][-1]["mistake"] == "b4"
    assert chapter["tree"]["branches"][0]["notes"]["1"]["comments"] == ["mine"]
