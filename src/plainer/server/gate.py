"""What every request must pass before it is read: its origin, its token, its size, and room in the queue."""

import ipaddress
import logging
import re
import secrets
import traceback

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from plainer.server import limits
from plainer.server.responses import refusal

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_HOST = re.compile(r"(?:\[([0-9a-f:]+)\]|([\w.-]+))(?::\d+)?")

_log = logging.getLogger("plainer.server")


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class Gate:
    """With `loopback`, the Host must name this machine, so that no web page can rebind its own name to it."""

    def __init__(self, app: ASGIApp, *, loopback: bool, token: str | None, queue: int) -> None:
        self._app = app
        self._loopback = loopback
        self._token = token
        self._free = queue

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        has_started = False

        async def send_with_headers(message: Message) -> None:
            nonlocal has_started
            if message["type"] == "http.response.start":
                has_started = True
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            await self._admit(scope, receive, send_with_headers)
        except HTTPException as error:
            await refusal(error.status_code, error.detail, error.headers)(scope, receive, send_with_headers)
        except Exception as error:  # its message may quote the user's text, so only its place is logged
            _log.error("%s at\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
            if not has_started:
                await refusal(500, "the server failed: its log says where")(scope, receive, send_with_headers)

    async def _admit(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        self._check_origin(headers)
        if scope["path"].startswith("/v1/"):
            self._check_token(headers)
        if scope["method"] != "POST":
            await self._app(scope, receive, send)
            return
        receive = _limited(scope["path"], headers, receive)
        if not self._free:
            raise HTTPException(503, "the server is busy: try again shortly", {"Retry-After": "2"})
        self._free -= 1
        try:
            await self._app(scope, receive, send)
        finally:
            self._free += 1

    def _check_origin(self, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        if self._loopback and not ((match := _HOST.fullmatch(host)) and is_loopback(match[1] or match[2])):
            raise HTTPException(403, "the Host header must name this computer, as localhost or 127.0.0.1")
        if "origin" in headers and headers["origin"].lower() not in (f"http://{host}", f"https://{host}"):
            raise HTTPException(403, "requests from the pages of another origin are refused")

    def _check_token(self, headers: Headers) -> None:
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if self._token and not (
            scheme.lower() == "bearer" and secrets.compare_digest(given.encode(), self._token.encode())
        ):
            raise HTTPException(
                401, "send the server's token, as Authorization: Bearer", {"WWW-Authenticate": "Bearer"}
            )


def _limited(path: str, headers: Headers, receive: Receive) -> Receive:
    """Refuses a body by the length that it declares or, if it declares none, as soon as too much has come."""
    left, too_large = limits.MAX_JSON_BYTES, HTTPException(413, limits.TEXT_TOO_LARGE)
    if path.startswith("/v1/document"):
        other_fields = limits.MAX_EDITS_BYTES if path.endswith("/apply") else 250_000
        left, too_large = limits.MAX_UPLOAD_BYTES + other_fields, HTTPException(413, limits.UPLOAD_TOO_LARGE)
    if int(headers.get("content-length", 0)) > left:
        raise too_large

    async def counted() -> Message:
        nonlocal left
        message = await receive()
        if (left := left - len(message.get("body", b""))) < 0:
            raise too_large
        return message

    return counted
