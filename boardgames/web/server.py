"""Running the server until it is interrupted."""

import mimetypes
import socket
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from boardgames.core.errors import BoardGamesError
from boardgames.web.catalog import Catalog
from boardgames.web.manager import TableManager
from boardgames.web.routes import make_app
from boardgames.web.store import Store

# Some systems map this to plain text, which a browser will not run as a module.
mimetypes.add_type("text/javascript", ".js")


class _Server(uvicorn.Server):
    manager: TableManager

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.manager.close()  # Ends the event streams, which would otherwise be waited for.
        await super().shutdown(sockets)


def run_server(
    *,
    host: str,
    port: int,
    database: Path,
    public_url: str | None,
    pace: float,
    games: Sequence[str] = (),
    announce: Callable[[str], object],
) -> None:
    catalog = Catalog(games)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise BoardGamesError(f"cannot listen on {host}, port {port}: {cause}") from error
    # Accepted connections inherit this. Without it, a move can wait 40 ms for an acknowledgment.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with (
        listener,
        closing(Store(database)) as store,
        closing(TableManager(store, pace, catalog)) as manager,
    ):
        app = make_app(manager, [host], public_url)
        config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=3)
        server = _Server(config)
        server.manager = manager
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        announce(f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}/")
        with suppress(KeyboardInterrupt):
            server.run([listener])
