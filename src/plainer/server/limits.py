"""How much the server takes."""

from starlette.exceptions import HTTPException

MAX_TEXT_BYTES = 1_000_000
MAX_UPLOAD_BYTES = 25_000_000
MAX_JSON_BYTES = 1_250_000
"""Leaves room for JSON's escapes."""
MAX_EDITS_BYTES = 2_000_000
MAX_TEXTS = 10_000
MAX_TERMS = 1000
MAX_TERM_CHARACTERS = 200
MAX_REASON_CHARACTERS = 500
QUEUE = 64

TEXT_TOO_LARGE = "the text is over the limit of 1 MB: use 'plainer simplify' for it"
UPLOAD_TOO_LARGE = "the upload is over the limit of 25 MB: use 'plainer simplify' for it"


def check_text_size(size: int) -> None:
    if size > MAX_TEXT_BYTES:
        raise HTTPException(413, TEXT_TOO_LARGE)
