"""The routes under /v1. They are plain functions, so each runs in a thread and none blocks the event loop."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Annotated, Any

from anyio import from_thread
from fastapi import APIRouter, Form, Request, Response
from starlette.exceptions import HTTPException
from starlette.responses import StreamingResponse

from plainer.progress import Progress
from plainer.results import Grade, Result
from plainer.server import limits, schemas
from plainer.server.documents import Document, described, readability_of
from plainer.server.labels import labelled_sentences
from plainer.server.responses import as_json, download
from plainer.server.uploads import UploadRoute
from plainer.simplifier import Simplifier
from plainer.text.passage import Passage
from plainer.text.readability import Counts

_CAUSES = {
    401: "The token is missing or wrong.",
    403: "The Host or Origin header is foreign.",
    413: "The text is over 1 MB, or the upload over 25 MB.",
    422: "The request or the document is malformed.",
    503: "The queue is full. Wait for as many seconds as Retry-After says.",
}
_JSON_LINES = "application/x-ndjson"
_SECONDS_BETWEEN_LOOKS = 0.5

router = APIRouter(
    prefix="/v1",
    route_class=UploadRoute,
    responses={status: {"model": schemas.Refusal, "description": cause} for status, cause in _CAUSES.items()},
)
DocumentForm = Annotated[schemas.DocumentRequest, Form(media_type="multipart/form-data")]


def _giving(media_type: str) -> dict[str, Any]:
    return {"response_class": Response, "responses": {200: {"content": {media_type: {}}}}}


@router.get("/levels")
async def levels(request: Request) -> schemas.Levels:
    """The model's levels."""
    return schemas.Levels(levels=request.app.state.simplifier.levels)


@router.post("/simplify", response_model=schemas.Result)
def simplify(body: schemas.TextRequest, request: Request) -> Response:
    """The text in plainer words, with its edits."""
    (result,) = _results(request, body, _as_documents([body.text]))
    return as_json(result.to_dict() | _about_grade(body, [result]))


@router.post("/batch", response_model=schemas.BatchResult)
def batch(body: schemas.BatchRequest, request: Request) -> Response:
    """A result for each text, in order."""
    results = _results(request, body, _as_documents(body.texts))
    return as_json({"results": [result.to_dict() | _about_grade(body, [result]) for result in results]})


@router.post("/document", response_model=schemas.DocumentResult)
def document(form: DocumentForm, request: Request) -> Response:
    """A document's passages, each with its edits."""
    opened = Document(form)
    results = list(_results(request, form, opened.documents))
    grade = Grade(*(sum((result.counts[side] for result in results), Counts()).grade for side in (0, 1)))
    passages = [described(*numbered) for numbered in enumerate(results)]
    return as_json(_about(opened) | {"passages": passages, "grade": grade._asdict()} | _about_grade(form, results))


@router.post("/document/stream", **_giving(_JSON_LINES))
def document_stream(form: DocumentForm, request: Request) -> Response:
    """The same as JSON Lines: the name, format and characters, then each passage as soon as it is done."""
    opened = Document(form)
    results = _results(request, form, opened.documents)

    def lines() -> Iterator[str]:
        yield json.dumps(_about(opened)) + "\n"
        with suppress(HTTPException):  # the client has gone
            for index, result in enumerate(results):
                yield json.dumps(described(index, result) | _about_grade(form, [result])) + "\n"

    return StreamingResponse(lines(), media_type=_JSON_LINES)


@router.post("/document/apply", **_giving("application/octet-stream"))
def document_apply(form: Annotated[schemas.ApplyRequest, Form(media_type="multipart/form-data")]) -> Response:
    """The document with the chosen edits made. The server keeps nothing, so send the file again."""
    opened = Document(form, track_changes=form.track_changes, comments=form.comments)
    return download(*opened.written(form.edits, as_text=form.as_text))


@router.post("/readability", response_model=schemas.ReadabilityResult)
def readability(body: schemas.ReadabilityRequest) -> Response:
    """The counts behind each paragraph's reading grade, and its hard sentences."""
    return as_json({"paragraphs": list(map(readability_of, body.paragraphs))})


@router.post("/labels", **_giving(_JSON_LINES))
def labels(body: schemas.LabelsRequest) -> Response:
    """A reviewer's decisions as labelled edits, a sentence a line."""
    rows = (row for paragraph in body.paragraphs for row in labelled_sentences(paragraph))
    return Response("".join(json.dumps(row) + "\n" for row in rows), media_type=_JSON_LINES)


def _about(opened: Document) -> dict[str, Any]:
    return {"name": opened.name, "format": opened.format, "characters": opened.characters}


def _about_grade(settings: schemas.Settings, results: Sequence[Result]) -> dict[str, bool]:
    return {} if settings.grade is None else {"missed_grade": any(result.missed_grade for result in results)}


def _as_documents(texts: Sequence[str]) -> list[list[Passage]]:
    limits.check_text_size(sum(len(text.encode(errors="replace")) for text in texts))
    return [[Passage(text)] for text in texts]


def _results(request: Request, settings: schemas.Settings, documents: Sequence[Sequence[Passage]]) -> Iterator[Result]:
    """Stops soon after the client has gone, so that the workers serve those who still wait."""
    looked = time.monotonic()

    def look(progress: Progress) -> None:
        nonlocal looked
        if time.monotonic() - looked > _SECONDS_BETWEEN_LOOKS:
            looked = time.monotonic()
            if from_thread.run(request.is_disconnected):
                raise HTTPException(499, "the client has gone")

    shared: Simplifier = request.app.state.simplifier
    chosen = settings.model_dump(include=set(schemas.Settings.model_fields))
    return shared.using(**chosen).simplify_documents(documents, look)
