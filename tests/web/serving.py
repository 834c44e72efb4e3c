"""A real server on loopback, and a plain client for it."""

import json
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from itertools import zip_longest
from time import monotonic, sleep
from urllib.parse import urlsplit

_MAIN = "from boardgames.cli.app import main; main()"


class Server:
    """`before` is Python that runs first in its process, with `limits` imported."""

    def __init__(self, database, *flags, before=""):
        self.database, self.flags, self._before, self.port = database, flags, before, 0
        self.start()

    def start(self):
        flags = ["--no-browser", "--pace", "0", "--port", str(self.port), *self.flags]
        program = f"from boardgames.web import limits\n{self._before}\n{_MAIN}"
        command = [sys.executable, "-c", program, "serve", "--database", self.database, *flags]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        with self.process.stdout:
            self.url = self.process.stdout.readline().split()[2]
        self.port = urlsplit(self.url).port

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self, *flags):
        self.kill()
        self.flags = flags or self.flags
        self.start()

    def connect(self):
        return closing(HTTPConnection("127.0.0.1", self.port, timeout=60))

    def send(self, path, message=None, **headers):
        """The status and the body."""
        body = message if isinstance(message, bytes | None) else json.dumps(message)
        response, text = self.fetch(f"/api/{path}", body, **headers)
        return response.status, text

    def fetch(self, path, body=None, **headers):
        with self.connect() as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            return response, response.read().decode()

    def ask(self, path, message=None, **headers):
        status, body = self.send(path, message, **headers)
        assert status < 300, body
        return json.loads(body)

    def create_alone(self, game, *takers, text="", names=(), clock="", **options):
        """The host's token, before anyone else has come."""
        seats = [{"taker": taker, "name": name} for taker, name in zip_longest(takers, names)]
        form = {"game": game, "seats": seats, "options": options, "text": text, "clock": clock}
        return self.ask("tables", form)["token"]

    def create(self, game, *takers, text="", **options):
        """The host's token, then the friends', then the spectators'."""
        host = self.create_alone(game, *takers, text=text, **options)
        others = [one["token"] for one in self.look(host)["invitations"]]
        return [self.visit(token) for token in (host, *others)]

    def visit(self, token, browser=None, **message):
        cookie = {"Cookie": f"boardgames-visitor={browser}"} if browser else {}
        return self.ask(f"links/{token}/visit", message, **cookie)["token"]

    def play(self, token, *moves):
        for move in moves:
            self.ask(f"links/{token}/move", {"version": self.look(token)["version"], "move": move})

    def wait_for(self, token, condition):
        """The first snapshot that meets it. This does not count as being at the table."""
        deadline = monotonic() + 60
        while not condition(snapshot := self.look(token)):
            assert monotonic() < deadline, snapshot
            sleep(0.05)
        return snapshot

    def look(self, token):
        return self.ask(f"links/{token}")

    def act(self, token, action, **message):
        """The status. The version is the current one unless it is given."""
        version = message.pop("version") if "version" in message else self.look(token)["version"]
        return self.send(f"links/{token}/{action}", {"version": version, **message})[0]

    def snapshots(self, token, query=""):
        with self.connect() as connection:
            connection.request("GET", f"/api/links/{token}/events{query}")
            with connection.getresponse() as stream:
                yield from (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))
