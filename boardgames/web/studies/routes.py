"""The routes under /api/studies. Whoever has a study's token can read and change it."""

import json
from collections.abc import Callable
from inspect import isawaitable
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from boardgames.records.formats import record_text, writable_formats
from boardgames.render.svg import svg
from boardgames.web.limits import HTTPError
from boardgames.web.manager import TableManager
from boardgames.web.messages import (
    attachment,
    json_response,
    parse_message,
    read_message,
    visitor_of,
    with_cookie,
)
from boardgames.web.rules import rules_html
from boardgames.web.studies import board_actions, practice_actions
from boardgames.web.studies.call import Studies, StudyCall
from boardgames.web.studies.creating import create

ACTIONS: dict[str, Callable[[StudyCall], Any]] = {
    action.__name__: action for action in (*board_actions.ACTIONS, *practice_actions.ACTIONS)
}


class StudyApi:
    def __init__(self, manager: TableManager, rate_limit: Callable[[Request], str]) -> None:
        self._studies, self._rate_limit = Studies(manager), rate_limit

    async def create(self, request: Request) -> Response:
        self._rate_limit(request)
        form, visitor = await read_message(request), visitor_of(request)
        answer = create(self._studies.manager, form, visitor)
        return with_cookie(visitor, request, json_response(answer, 201))

    async def act(self, request: Request) -> Response:
        token, message = self._rate_limit(request), await read_message(request)
        if (action := ACTIONS.get(request.path_params["action"])) is None:
            raise HTTPError(404, "there is no such action")
        answer = action(StudyCall(self._studies, token, message, visitor_of(request)))
        return json_response((await answer if isawaitable(answer) else answer) or {})

    def _call(self, request: Request) -> StudyCall:
        """For a GET, whose message is the query's `place`."""
        token = self._rate_limit(request)
        message = parse_message(request.query_params.get("place", "{}"))
        return StudyCall(self._studies, token, message, visitor_of(request))

    async def download(self, request: Request) -> Response:
        """As JSON, even a game that can no longer be opened."""
        call, wanted = self._call(request), request.query_params.get("format", "JSON")
        stored = self._studies.store.read(call.token, call.number).record
        if wanted == "JSON":
            return attachment(json.dumps(stored) + "\n", stored["game"], "study.json")
        record = call.chapter.record
        for form in writable_formats(record.game):
            if form.name == wanted:
                text = record_text(record, form)
                return attachment(text, stored["game"], f"study{form.suffixes[0]}")
        raise HTTPError(404, "this game has no such format")

    async def picture(self, request: Request) -> Response:
        call = self._call(request)
        last_move = call.cursor.moves[-1] if call.cursor.moves else None
        picture = svg(call.cursor.state, last_move, call.chapter.names)
        return Response(picture, media_type="image/svg+xml")

    async def rules(self, request: Request) -> Response:
        return HTMLResponse(f"<main>{rules_html(self._call(request).chapter.record.game)}</main>")
