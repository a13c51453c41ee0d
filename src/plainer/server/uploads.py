"""Reading forms so that an upload stays in memory and is never written to a temporary file."""

import logging
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartParser

from plainer.server.limits import MAX_EDITS_BYTES, MAX_TERMS, MAX_UPLOAD_BYTES

MultiPartParser.spool_max_size = MAX_UPLOAD_BYTES + MAX_EDITS_BYTES  # Starlette has no other way to set it
logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # its complaints quote bytes of the request


class _Request(Request):
    async def form(self, **_: Any) -> FormData:  # type: ignore[override]
        form = await super().form(max_files=2, max_fields=2 * MAX_TERMS + 10, max_part_size=MAX_EDITS_BYTES)
        for name, value in form.multi_items():
            if name != "file" and not isinstance(value, str):
                raise HTTPException(422, f"{name}: send it as a plain field, not as a file")
        if len(form.getlist("file")) > 1:
            raise HTTPException(422, "file: send one document a request")
        return form


class UploadRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_with_limits(request: Request) -> Response:
            return await handle(_Request(request.scope, request.receive))

        return handle_with_limits
