"""Taki against a bot, over HTTP. Between requests, a game is only text in SQLite.

`python service.py 8000` serves on that port. With no port, it plays one game against itself.
"""

import json
import secrets
import sqlite3
import sys
from collections.abc import Iterable
from typing import Any
from wsgiref.simple_server import make_server
from wsgiref.types import StartResponse, WSGIEnvironment

import boardgames as bg
from boardgames.taki import Taki

PERSON = 0
MAX_MOVE_BYTES = 100


class Service:
    """`POST /` starts a game, `GET /ID` shows it, and `POST /ID` makes the move in the body."""

    def __init__(self, path: str) -> None:
        self.db = sqlite3.connect(path, isolation_level=None)
        self.db.execute("CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, record TEXT)")

    def handle(self, key: str, move: str | None) -> tuple[str, dict[str, Any]]:
        if not key and move is not None:
            key, move = secrets.token_urlsafe(), None
            live = bg.LiveGame(Taki(seats=2, rounds=1), ["human", "planner"])
        elif row := self.db.execute("SELECT record FROM games WHERE id = ?", [key]).fetchone():
            live = bg.LiveGame.resume(bg.loads(row[0]))
        else:
            return "404 Not Found", {"error": "there is no such game"}
        with live:
            try:
                if move is not None:
                    live.play(move)
            except (bg.IllegalMoveError, bg.NotationError) as error:
                return "400 Bad Request", {"error": str(error)}
            live.run_bots()
        # The record shows every hand, so it stays here. Only the person's view is sent.
        self.db.execute("REPLACE INTO games VALUES (?, ?)", [key, bg.dumps(live.record)])
        scores = live.outcome and live.outcome.scores
        return "200 OK", {"id": key, "view": live.view(PERSON).to_dict(), "scores": scores}

    def __call__(self, request: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        length = request.get("CONTENT_LENGTH", "")
        size = min(int(length), MAX_MOVE_BYTES) if length.isdecimal() else 0
        body = request["wsgi.input"].read(size).decode(errors="replace")
        move = body if request["REQUEST_METHOD"] == "POST" else None
        status, answer = self.handle(request["PATH_INFO"].strip("/"), move)
        start(status, [("Content-Type", "application/json")])
        return [json.dumps(answer).encode()]


if __name__ == "__main__":
    if len(sys.argv) > 1:
        # One request at a time, so two moves cannot both start from the same text.
        make_server("127.0.0.1", int(sys.argv[1]), Service("games.sqlite")).serve_forever()
    service = Service(":memory:")
    _, reply = service.handle("", "")
    while not reply["scores"]:
        _, reply = service.handle(reply["id"], reply["view"]["legal_moves"][0])
    print(reply["view"]["text"], reply["scores"], sep="\n")
    service.db.close()
