"""Responses, written so that nothing in a user's text or file name can act on the client."""

import json
import re
from collections.abc import Mapping
from urllib.parse import quote

from starlette.responses import Response

_UNSAFE_IN_NAMES = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def as_json(value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """In ASCII, since a JSON string may hold half of a surrogate pair, which UTF-8 cannot."""
    return Response(json.dumps(value), status, headers, "application/json")


def refusal(status: int, cause: str, headers: Mapping[str, str] | None = None) -> Response:
    return as_json({"detail": cause}, status, headers)


def safe_name(name: str | None) -> str:
    """Without folders or control characters."""
    return _UNSAFE_IN_NAMES.sub("", re.split(r"[/\\]", name or "")[-1])[-200:] or "document.txt"


def download(content: bytes, name: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, 200, {"Content-Disposition": disposition}, "application/octet-stream")
