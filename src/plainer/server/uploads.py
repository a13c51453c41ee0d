"""Reading forms so that an upload stays in memory and is never written to a temporary file."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute
from starlette.formparsers import MultiPartParser

from plainer.server.limits import MAX_EDITS_BYTES, MAX_TERMS, MAX_UPLOAD_BYTES

MultiPartParser.spool_max_size = MAX_UPLOAD_BYTES + MAX_EDITS_BYTES  # Starlette has no other way to set it


class _Request(Request):
    def form(self, **_: Any) -> Any:
        return super().form(max_files=1, max_fields=2 * MAX_TERMS + 10, max_part_size=MAX_EDITS_BYTES)


class UploadRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_with_limits(request: Request) -> Response:
            return await handle(_Request(request.scope, request.receive))

        return handle_with_limits
