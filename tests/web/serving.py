"""A real server on loopback, and a plain client for it."""

import json
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit


class Server:
    def __init__(self, database, *flags):
        self.database, self._flags, self.port = database, flags, 0
        self.start()

    def start(self):
        flags = ["--no-browser", "--pace", "0", "--port", str(self.port), *self._flags]
        command = [sys.executable, "-m", "boardgames", "serve", "--database", self.database, *flags]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        with self.process.stdout:
            self.url = self.process.stdout.readline().split()[2]
        self.port = urlsplit(self.url).port

    def kill(self):
        self.process.kill()
        self.process.wait()

    def connect(self):
        return closing(HTTPConnection("127.0.0.1", self.port, timeout=60))

    def send(self, path, message=None, **headers):
        """The status and the body."""
        body = message if isinstance(message, bytes | None) else json.dumps(message)
        with self.connect() as connection:
            connection.request("GET" if body is None else "POST", f"/api/{path}", body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode()

    def ask(self, path, message=None, **headers):
        status, body = self.send(path, message, **headers)
        assert status < 300, body
        return json.loads(body)

    def create_alone(self, game, *takers, text="", **options):
        """The host's token, before anyone else has come."""
        seats = [{"taker": taker} for taker in takers]
        form = {"game": game, "seats": seats, "options": options, "text": text}
        return self.ask("tables", form)["token"]

    def create(self, game, *takers, text="", **options):
        """The host's token, then the friends', then the spectators'."""
        host = self.create_alone(game, *takers, text=text, **options)
        others = [one["token"] for one in self.look(host)["invitations"]]
        return [host, *(self.ask(f"links/{token}/visit", {})["token"] for token in others)]

    def look(self, token):
        return self.ask(f"links/{token}")

    def act(self, token, action, **message):
        """The status. The version is the current one unless it is given."""
        version = message.pop("version") if "version" in message else self.look(token)["version"]
        return self.send(f"links/{token}/{action}", {"version": version, **message})[0]

    def snapshots(self, token):
        with self.connect() as connection:
            connection.request("GET", f"/api/links/{token}/events")
            with connection.getresponse() as stream:
                yield from (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))
