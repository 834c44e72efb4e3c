"""Middleware that checks the Host and Origin headers, and sets security headers."""

from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class OriginCheck:
    """Block DNS rebinding: allow known host names and IP literals."""

    def __init__(self, app: ASGIApp, names: Collection[str], public_url: str | None) -> None:
        self._app = app
        public = urlsplit(public_url or "")
        self._names = {"localhost", *map(str.lower, names), public.hostname} - {None}
        self._public_origin = f"{public.scheme}://{public.netloc}".lower() if public_url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        fault = self._problem(Headers(scope=scope)) if scope["type"] == "http" else None
        app = JSONResponse({"error": fault}, 403) if fault else self._app
        await app(scope, receive, send_with_headers)

    def _problem(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin", "").lower()
        try:
            if (name := urlsplit(f"//{host}").hostname) not in self._names:
                ip_address(name or "")
        except ValueError:
            return "this server is not known by that name; start it with --public-url"
        if origin not in ("", f"http://{host}", f"https://{host}", self._public_origin):
            return "requests from other sites are refused"
        return None
