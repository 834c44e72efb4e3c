"""Running the server until it is interrupted."""

import mimetypes
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from boardgames.core.errors import BoardGamesError
from boardgames.web import limits
from boardgames.web.bot_pool import ANALYSIS_PROCESSES, PROCESSES
from boardgames.web.catalog import Catalog
from boardgames.web.manager import TableManager
from boardgames.web.routes import make_app
from boardgames.web.store import Store

# Some systems map these to plain text, which a browser will not use.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")
mimetypes.add_type("text/html", ".html")

# For the database, the files that are being served, and the pipes to the bots' processes.
_OTHER_DESCRIPTORS = 32 + 12 * (PROCESSES + ANALYSIS_PROCESSES)
# The rest is for the requests of pages that are open, or loading.
_SHARE_FOR_STREAMS = 0.75


def _connection_limit() -> int:
    """As many as the file descriptors allow, after asking the system for enough."""
    wanted = 2 * limits.MAX_VIEWERS + _OTHER_DESCRIPTORS
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return max(wanted - _OTHER_DESCRIPTORS, wanted // 4)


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
        connections = _connection_limit()
        manager.max_viewers = min(limits.MAX_VIEWERS, int(connections * _SHARE_FOR_STREAMS))
        config = uvicorn.Config(
            make_app(manager, [host], public_url),
            log_level="warning",
            ws="none",
            timeout_graceful_shutdown=3,
            limit_concurrency=connections,
        )
        server = _Server(config)
        server.manager = manager
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        announce(f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}/")
        with suppress(KeyboardInterrupt):
            server.run([listener])
