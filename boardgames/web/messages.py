"""Reading requests and making responses."""

import json
import re
import secrets
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from boardgames.records.json_reading import Fields
from boardgames.web.limits import MAX_MESSAGE_BYTES, HTTPError

_COOKIE = "boardgames-visitor"
_YEAR = 365 * 24 * 3600


def json_response(value: Any, status: int = 200) -> Response:
    return Response(json.dumps(value), status, media_type="application/json")


async def read_message(request: Request) -> Fields:
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > MAX_MESSAGE_BYTES:
            raise HTTPError(413, f"a message may have {MAX_MESSAGE_BYTES // 1024} KB")
    return parse_message(body)


def parse_message(text: str | bytearray) -> Fields:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        raise HTTPError(400, "the message is not JSON") from None
    return Fields(value, "the message")


def visitor_of(request: Request) -> str:
    """The cookie that identifies a browser, for its list of games."""
    return request.cookies.get(_COOKIE, "")[:64] or secrets.token_urlsafe(18)


def with_cookie(visitor: str, request: Request, response: Response) -> Response:
    secure = request.url.scheme == "https"
    response.set_cookie(_COOKIE, visitor, _YEAR, httponly=True, samesite="strict", secure=secure)
    return response


def attachment(text: str, game: str, ending: str) -> Response:
    stem = re.sub(r"[^\w.-]", "_", game.rpartition(":")[2], flags=re.ASCII)
    headers = {"Content-Disposition": f'attachment; filename="{stem}-{ending}"'}
    return Response(text, headers=headers, media_type="text/plain")
