"""The routes. Those under /api serve the page."""

import asyncio
import json
import sqlite3
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from inspect import isawaitable
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from boardgames.core.errors import BoardGamesError, OptionError
from boardgames.options.building import build, options_of
from boardgames.records.formats import record_text
from boardgames.web import game_actions, table_actions
from boardgames.web.call import Call
from boardgames.web.catalog import title_of
from boardgames.web.forms import offers, read_options, table_from
from boardgames.web.limits import HTTPError, RateLimit
from boardgames.web.links import INVITATION
from boardgames.web.manager import BrokenTableError, TableManager
from boardgames.web.messages import attachment, json_response, read_message, visitor_of, with_cookie
from boardgames.web.names import credited_record
from boardgames.web.origin_check import OriginCheck
from boardgames.web.presence import Listener
from boardgames.web.rules import rules_html, rules_page
from boardgames.web.snapshot import snapshot
from boardgames.web.studies.routes import StudyApi
from boardgames.web.summary import summary

_ACTIONS: dict[str, Callable[[Call], Any]] = {
    action.__name__: action for action in (*game_actions.ACTIONS, *table_actions.ACTIONS)
}
_STATIC = Path(__file__).with_name("page")
# Proxies close a stream that is silent for long.
_SECONDS_BETWEEN_PINGS = 20
_CLOSE = {"Connection": "close"}


async def _error_response(request: Request, error: Exception) -> Response:
    if isinstance(error, sqlite3.Error):
        return json_response({"error": f"the server cannot save: {error}"}, 507)
    response = json_response(
        {"error": str(error)}, error.status if isinstance(error, HTTPError) else 400
    )
    if response.status_code == 503:
        response.headers.update(_CLOSE | {"Retry-After": "15"})
    return response


class _Api:
    def __init__(self, manager: TableManager, public_url: str | None) -> None:
        self._manager, self._public_url = manager, public_url
        self._offers, self._rate = list(offers(manager.catalog)), RateLimit()

    def rate_limit(self, request: Request) -> str:
        """Return the request's token. Limits are by link, or by address without a valid link."""
        token = request.path_params.get("token", "")
        known = token and self._manager.store.table_id(token)
        self._rate.spend(token if known else request.client.host if request.client else "")
        return str(token)

    async def home(self, request: Request) -> Response:
        self.rate_limit(request)
        visitor = visitor_of(request)
        visited, catalog = self._manager.store.visited(visitor), self._manager.catalog
        earlier = [summary(table, token, catalog) for token, table in visited]
        lists = {"earlier": earlier, "studies": self._manager.store.studies.listed(visitor)}
        return with_cookie(visitor, request, json_response({"games": self._offers, **lists}))

    async def rules(self, request: Request) -> Response:
        """The query may set options."""
        self.rate_limit(request)
        try:
            template = self._manager.catalog.find(name := request.path_params["game"])
        except OptionError:
            raise HTTPError(404, "there is no such game") from None
        options = options_of(template)
        given = {key: text for key, text in request.query_params.items() if key in options}
        return HTMLResponse(
            rules_page(build(template, read_options(template, given)), title_of(name))
        )

    async def table_rules(self, request: Request) -> Response:
        room = self._manager.room_of_any(self.rate_limit(request))
        return HTMLResponse(f"<main>{rules_html(room.table.record.game)}</main>")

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
        self.rate_limit(request)
        table, warnings = table_from(await read_message(request), self._manager.catalog)
        self._manager.add(table)
        return json_response({"token": table.host_token, "warnings": warnings}, 201)

    async def snapshot(self, request: Request) -> Response:
        token, at = self.rate_limit(request), request.query_params.get("at", "")[:9]
        text = snapshot(self._manager.room(token), token, int(at) if at.isdecimal() else None)
        return Response(text, media_type="application/json")

    async def act(self, request: Request) -> Response:
        token, name = self.rate_limit(request), request.path_params["action"]
        call = Call(self._manager, token, await read_message(request), visitor_of(request))
        if name not in _ACTIONS:
            raise HTTPError(404, "there is no such action")
        answer = _ACTIONS[name](call)
        answer = (await answer if isawaitable(answer) else answer) or {}
        if name in ("preview", "visit"):
            return with_cookie(
                call.visitor, request, json_response(answer | {"publicUrl": self._public_url})
            )
        response = json_response(answer)
        if name == "ping":  # Or each page would hold a second file descriptor.
            response.headers.update(_CLOSE)
        return response

    async def download(self, request: Request) -> Response:
        token, wanted = self.rate_limit(request), request.query_params.get("format", "JSON")
        try:
            room = self._manager.room(token)
        except BrokenTableError:
            stored = self._manager.stored(token)
            if wanted != "JSON" or stored.links[token].role == INVITATION:
                raise
            _check_download(stored.may_download())
            text = json.dumps(stored.record) + "\n"
            return attachment(text, stored.record["game"], f"{stored.id}.json")
        _check_download(room.table.may_download())
        if (form := room.formats.get(wanted)) is None:
            raise HTTPError(404, "this game has no such format")
        text = record_text(credited_record(room.table), form)
        return attachment(text, room.game_name, f"{room.table.id}{form.suffixes[0]}")

    async def listen(self, request: Request) -> Response:
        token = self.rate_limit(request)
        self._manager.check_viewer_limit(self._manager.room(token), token)
        events = self._events(Listener(token, is_page="presence" in request.query_params))
        headers = {"X-Accel-Buffering": "no"}
        return StreamingResponse(events, headers=headers, media_type="text/event-stream")

    async def _events(self, listener: Listener) -> AsyncIterator[str]:
        """Send a full snapshot after each change, so that a missed event does no harm."""
        room, changed = self._manager.room(listener.token), listener.changed
        room.presence.add(listener)
        try:
            room.update_presence()
            self._manager.start_bots(room)
            changed.set()
            yield "retry: 1000\n\n"
            while not room.is_closed:
                if changed.is_set():
                    changed.clear()
                    yield f"data: {snapshot(room, listener.token)}\n\n"
                else:
                    yield ": ping\n\n"
                with suppress(TimeoutError):
                    async with asyncio.timeout(_SECONDS_BETWEEN_PINGS):
                        await changed.wait()
        finally:
            room.presence.remove(listener)
            room.update_presence()


def _check_download(is_allowed: bool) -> None:
    if not is_allowed:
        raise HTTPError(403, "the record shows every hand, so it waits for the game's end")


def make_app(manager: TableManager, names: Collection[str], public_url: str | None) -> Starlette:
    api = _Api(manager, public_url)
    studies = StudyApi(manager, api.rate_limit)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        task = asyncio.create_task(manager.keep_time())
        yield
        task.cancel()

    return Starlette(
        routes=[
            Route("/rules/{game}", api.rules),
            Route("/tables/{name}.{suffix}", api.table_file),
            Route("/api/home", api.home),
            Route("/api/tables", api.create, methods=["POST"]),
            Route("/api/links/{token}", api.snapshot),
            Route("/api/links/{token}/events", api.listen),
            Route("/api/links/{token}/record", api.download),
            Route("/api/links/{token}/rules", api.table_rules),
            Route("/api/links/{token}/{action}", api.act, methods=["POST"]),
            Route("/api/studies", studies.create, methods=["POST"]),
            Route("/api/studies/{token}/record", studies.download),
            Route("/api/studies/{token}/picture", studies.picture),
            Route("/api/studies/{token}/rules", studies.rules),
            Route("/api/studies/{token}/{action}", studies.act, methods=["POST"]),
            Mount("/", StaticFiles(directory=_STATIC, html=True)),
        ],
        middleware=[Middleware(OriginCheck, names=names, public_url=public_url)],
        exception_handlers=dict.fromkeys(
            (BoardGamesError, sqlite3.Error, ClientDisconnect), _error_response
        ),
        lifespan=lifespan,
    )
