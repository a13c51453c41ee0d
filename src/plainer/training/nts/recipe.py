"""The recipe of an `nts` model, and of the study that trains one on each of several corpora."""

from typing import Literal, Self

from pydantic import Field, model_validator

from plainer.engines.nts.engine import HYPOTHESES
from plainer.levels import Level, level_by_options
from plainer.training.corpus import Corpus
from plainer.training.recipe import File, Folder, Name, PairRecipe, Schedule, Section

_USUAL_HYPOTHESES = {"light": 1, "standard": 2, "bold": 4}


class Model(Section):
    """The defaults are the paper's."""

    layers: int = Field(default=2, ge=1)
    hidden: int = Field(default=500, ge=1)
    embedding: int = Field(default=300, ge=1)
    dropout: float = Field(default=0.3, ge=0, lt=1)
    vocabulary_size: int = Field(default=50_000, ge=1)
    copy_words: bool = False
    tied_embeddings: bool = False
    max_tokens: int = Field(default=80, ge=1)
    beam: int = Field(default=12, ge=HYPOTHESES)
    int8: bool = True


class Domain(Corpus):
    """A corpus, and what the study validates and tests on for it."""

    documents: Folder | None = None
    """Levelled documents, which are aligned and split by topic."""
    epochs: int | None = Field(default=None, ge=1)
    test_set: str | None = None

    def origins(self) -> dict[str, object]:
        return {"file": self.file, "documents": self.documents}


class Study(Section):
    valid_sentences: int | None = Field(default=None, ge=1)
    counted_sentences: int = Field(default=70, ge=1)


class NtsRecipe(PairRecipe):
    engine: Literal["nts"]
    exclude_labelled: list[File] = []
    model: Model = Model()
    corpora: dict[Name, Domain] = Field(min_length=1)
    """`plainer train` uses the first."""
    schedule: Schedule
    levels: dict[str, Literal[1, 2, 3, 4]] = {}
    study: Study = Study()

    def all_levels(self) -> dict[str, Level]:
        return {
            name: level_by_options(name, {"hypothesis": rank})
            for name, rank in {**_USUAL_HYPOTHESES, **self.levels}.items()
        }

    @model_validator(mode="after")
    def _can_validate(self) -> Self:
        self.schedule.check_validation(all(domain.documents or domain.valid_set for domain in self.corpora.values()))
        return self
