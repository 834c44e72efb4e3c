"""The routes. Those under /api serve the page."""

import asyncio
import json
import re
import secrets
import sqlite3
from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.records.formats import record_text
from boardgames.records.json_reading import Fields
from boardgames.render.wording import rules_text
from boardgames.web.catalog import Catalog, title_of
from boardgames.web.forms import offers, table_from
from boardgames.web.limits import MAX_MESSAGE_BYTES, HTTPError, RateLimit
from boardgames.web.manager import TableManager
from boardgames.web.origin_check import OriginCheck

_COOKIE = "boardgames-visitor"
_STATIC = Path(__file__).with_name("page")
_YEAR = 365 * 24 * 3600
# Proxies close a stream that is silent for long.
_SECONDS_BETWEEN_PINGS = 20


def _json(value: Any, status: int = 200) -> Response:
    return Response(json.dumps(value), status, media_type="application/json")


async def _error_response(request: Request, error: Exception) -> Response:
    if isinstance(error, sqlite3.Error):
        return _json({"error": f"the server cannot save: {error}"}, 507)
    return _json({"error": str(error)}, error.status if isinstance(error, HTTPError) else 400)


async def _read(request: Request) -> Fields:
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > MAX_MESSAGE_BYTES:
            raise HTTPError(413, f"a message may have {MAX_MESSAGE_BYTES // 1024} KB")
    try:
        value = json.loads(body)
    except (ValueError, RecursionError):
        raise HTTPError(400, "the message is not JSON") from None
    return Fields(value, "the message")


def _visitor(request: Request) -> str:
    """The cookie that identifies a browser, for its list of games."""
    return request.cookies.get(_COOKIE, "")[:64] or secrets.token_urlsafe(18)


def _with_cookie(visitor: str, request: Request, response: Response) -> Response:
    secure = request.url.scheme == "https"
    response.set_cookie(_COOKIE, visitor, _YEAR, httponly=True, samesite="strict", secure=secure)
    return response


class _Api:
    def __init__(self, manager: TableManager, public_url: str | None) -> None:
        self._manager, self._public_url = manager, public_url
        self._offers, self._rate = list(offers(manager.catalog)), RateLimit()

    def _rate_limit(self, request: Request) -> str:
        """Return the request's token. Limits are by link, or by address without a valid link."""
        token = request.path_params.get("token", "")
        known = token and self._manager.store.table_id(token)
        self._rate.spend(token if known else request.client.host if request.client else "")
        return str(token)

    async def home(self, request: Request) -> Response:
        self._rate_limit(request)
        visitor = _visitor(request)
        facts = {"games": self._offers, "earlier": self._manager.store.visited(visitor)}
        return _with_cookie(visitor, request, _json(facts))

    async def rules(self, request: Request) -> Response:
        self._rate_limit(request)
        return HTMLResponse(rules_page(request.path_params["game"], self._manager.catalog))

    async def table_file(self, request: Request) -> Response:
        """A scene's script or stylesheet, from its game's package."""
        script = self._manager.catalog.scripts.get(request.path_params["name"])
        if script is None or (suffix := request.path_params["suffix"]) not in ("js", "css"):
            raise HTTPError(404, "there is no such file")
        if suffix == "js":
            return FileResponse(script, media_type="text/javascript")
        sheet = script.with_suffix(".css")
        return Response(sheet.read_bytes() if sheet.exists() else b"", media_type="text/css")

    async def create(self, request: Request) -> Response:
        self._rate_limit(request)
        table, warnings = table_from(await _read(request), self._manager.catalog)
        self._manager.add(table)
        return _json({"token": table.host_token, "warnings": warnings}, 201)

    async def snapshot(self, request: Request) -> Response:
        token, at = self._rate_limit(request), request.query_params.get("at", "")[:9]
        snapshot = self._manager.room(token).snapshot(token, int(at) if at.isdecimal() else None)
        return Response(snapshot, media_type="application/json")

    async def act(self, request: Request) -> Response:
        token, message, manager = self._rate_limit(request), await _read(request), self._manager
        match request.path_params["action"]:
            case "visit":
                token = manager.visit(token, visitor := _visitor(request))
                welcome = _json({"token": token, "publicUrl": self._public_url})
                return _with_cookie(visitor, request, welcome)
            case "move":
                manager.move(token, message.take("version", int), message.take("move", str))
            case "undo":
                manager.undo(token, message.take("version", int))
            case "resign":
                manager.resign(token, message.take("version", int))
            case "hint":
                return _json({"move": await manager.hint(token, message.take("version", int))})
            case "values":
                return _json(await manager.values(token, message.take("version", int)))
            case "rematch":
                return _json({"token": manager.rematch(token)})
            case "delete":
                manager.delete(token)
            case _:
                raise HTTPError(404, "there is no such action")
        return _json({})

    async def download(self, request: Request) -> Response:
        room = self._manager.room(self._rate_limit(request))
        if not room.table.may_download():
            raise HTTPError(403, "the record shows every hand, so it waits for the game's end")
        if (form := room.formats.get(request.query_params.get("format", "JSON"))) is None:
            raise HTTPError(404, "this game has no such format")
        game = re.sub(r"[^\w.-]", "_", room.game_name.rpartition(":")[2], flags=re.ASCII)
        name = f"{game}-{room.table.id}{form.suffixes[0]}"
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        text = record_text(room.table.record, form)
        return Response(text, headers=headers, media_type="text/plain")

    async def listen(self, request: Request) -> Response:
        token = self._rate_limit(request)
        self._manager.check_viewer_limit(self._manager.room(token), token)
        headers = {"X-Accel-Buffering": "no"}
        return StreamingResponse(
            self._events(token), headers=headers, media_type="text/event-stream"
        )

    async def _events(self, token: str) -> AsyncIterator[str]:
        """Send a full snapshot after each change, so that a missed event does no harm."""
        room, changed = self._manager.room(token), asyncio.Event()
        room.listeners[changed] = token
        try:
            self._manager.start_bots(room)
            changed.set()
            yield "retry: 1000\n\n"
            while not room.is_closed:
                if changed.is_set():
                    changed.clear()
                    yield f"data: {room.snapshot(token)}\n\n"
                else:
                    yield ": ping\n\n"
                with suppress(TimeoutError):
                    async with asyncio.timeout(_SECONDS_BETWEEN_PINGS):
                        await changed.wait()
        finally:
            del room.listeners[changed]


def make_app(manager: TableManager, names: Collection[str], public_url: str | None) -> Starlette:
    api = _Api(manager, public_url)
    return Starlette(
        routes=[
            Route("/rules/{game}", api.rules),
            Route("/tables/{name}.{suffix}", api.table_file),
            Route("/api/home", api.home),
            Route("/api/tables", api.create, methods=["POST"]),
            Route("/api/links/{token}", api.snapshot),
            Route("/api/links/{token}/events", api.listen),
            Route("/api/links/{token}/record", api.download),
            Route("/api/links/{token}/{action}", api.act, methods=["POST"]),
            Mount("/", StaticFiles(directory=_STATIC, html=True)),
        ],
        middleware=[Middleware(OriginCheck, names=names, public_url=public_url)],
        exception_handlers={BoardGamesError: _error_response, sqlite3.Error: _error_response},
    )


_MARKDOWN = MarkdownIt("js-default")  # This preset has tables, and leaves HTML as text.
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>The rules of {name}</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="../style.css">
<main class="panel rules">{rules}</main>
</html>
"""


def rules_page(name: str, catalog: Catalog) -> str:
    try:
        template = catalog.find(name)
    except OptionError:
        raise HTTPError(404, "there is no such game") from None
    return _PAGE.format(name=escape(title_of(name)), rules=_MARKDOWN.render(rules_text(template)))
