"""The shapes of requests and responses. The OpenAPI description is made from them."""

from typing import Annotated

from fastapi import UploadFile
from pydantic import BaseModel, ConfigDict, Field, Json

from plainer.server.limits import MAX_REASON_CHARACTERS, MAX_TERM_CHARACTERS, MAX_TERMS, MAX_TEXTS
from plainer.text.changes import Kind

Offset = Annotated[int, Field(ge=0, description="In Unicode code points, as Python counts, not in UTF-16 units.")]
Term = Annotated[str, Field(max_length=MAX_TERM_CHARACTERS)]
MissedGrade = Annotated[
    bool, Field(description="Only if `grade` was asked for: whether all the edits together fail to reach it.")
]
Texts = Annotated[list[str], Field(max_length=MAX_TEXTS)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Settings(Strict):
    level: str = Field("standard", description="One of those in GET /v1/levels.")
    keep: list[Term] = Field([], max_length=MAX_TERMS, description="Terms that no edit may touch.")
    explain: bool | None = Field(None, description="Explain each term of art, in brackets, at its first use.")
    grade: float | None = Field(None, ge=0, le=30, description="Take only the surest edits that reach this grade.")
    lists: bool | None = Field(None, description="Make run-in lists real in Markdown, HTML and Word. Null: at bold.")


class TextRequest(Settings):
    text: str


class BatchRequest(Settings):
    texts: Texts = Field(description="Each is a document of its own.")


class ReadabilityRequest(Strict):
    paragraphs: Texts


class Upload(Strict):
    file: UploadFile = Field(description="The ending of its name says its format.")
    column: list[Term] = Field([], max_length=MAX_TERMS, description="A table's columns to simplify.")


class DocumentRequest(Upload, Settings):
    pass


class Replacement(BaseModel):
    """Other fields are ignored, so an edit from a response can be sent back as it is."""

    start: Offset
    end: Offset
    new: str
    old: str | None = Field(None, description="If given, the text must match it.")
    kind: Kind = "swap"
    reason: str = Field("", max_length=MAX_REASON_CHARACTERS, description="For a comment. By default, the kind's.")


class ChosenEdit(Replacement):
    passage: int = Field(ge=0)


class ApplyRequest(Upload):
    edits: Json[list[ChosenEdit]] = Field(description="A JSON list of the edits to make.")
    track_changes: bool = Field(False, description="Write a Word file's edits as revisions.")
    comments: bool = Field(False, description="Give each edit of a Word file its reason as a comment.")
    as_text: bool = Field(False, description="Give UTF-8 text, whatever the format.")


class Decision(Replacement):
    accepted: bool | None = Field(None, description="Null if the edit is undecided.")
    proposed: str | None = Field(None, description="The model's own replacement, if `new` is another.")


class Reviewed(Strict):
    source: str
    edits: list[Decision]


class LabelsRequest(Strict):
    paragraphs: list[Reviewed] = Field(max_length=MAX_TEXTS)


class Edit(BaseModel):
    start: Offset
    end: Offset
    old: str
    new: str
    kind: Kind
    confidence: float | None
    alternatives: list[str]
    reason: str


class Grade(BaseModel):
    before: float
    after: float


class Result(BaseModel):
    text: str
    edits: list[Edit]
    grade: Grade
    missed_grade: MissedGrade = False


class BatchResult(BaseModel):
    results: list[Result]


class HardSentence(BaseModel):
    start: Offset
    end: Offset
    words: int
    grade: float


class Readability(BaseModel):
    sentences: int
    words: int
    syllables: int
    hard: list[HardSentence]


class ReadabilityResult(BaseModel):
    paragraphs: list[Readability]


class DocumentEdit(Edit):
    passage: int


class Passage(BaseModel):
    source: str
    place: str
    heading: bool
    edits: list[DocumentEdit]
    skipped: int = Field(description="How many characters were left alone because they are not English prose.")
    readability: Readability = Field(description="Of the source.")


class DocumentResult(BaseModel):
    name: str
    format: str
    characters: int
    passages: list[Passage]
    grade: Grade
    missed_grade: MissedGrade = False


class Levels(BaseModel):
    levels: list[str]


class Health(BaseModel):
    status: str


class Refusal(BaseModel):
    detail: str = Field(description="The cause.")
