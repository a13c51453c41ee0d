"""The Python interface."""

import copy
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace

from plainer.edits import Edit
from plainer.engines.load import load_engine
from plainer.engines.protocol import Engine
from plainer.errors import InputError, UsageError
from plainer.files import MAX_INPUT_BYTES, StrPath, atomic_output, same_file
from plainer.formats.registry import check_options, check_output_name, open_source
from plainer.formats.source import InputFile, Options
from plainer.glossary import Glossary, read_glossary
from plainer.grading import to_grade
from plainer.model.folder import ModelFolder
from plainer.parallel import ordered_map, usable_cores
from plainer.pipeline import Job, Offers, jobs_of, offers_for, settle
from plainer.progress import Progress, Report, ignore
from plainer.results import Result
from plainer.terms.lookup import packaged_dictionary
from plainer.text.house import HouseStyle
from plainer.text.list_edits import beside_lists, with_lists, writable_lists
from plainer.text.lists import RunIn
from plainer.text.locks import Terms, term_pattern
from plainer.text.passage import Passage
from plainer.vocabulary import Vocabulary

_Step = Job | Passage | None
"""A passage's sentences come first, then the passage to mark their end. None ends a document."""

_default_engines: dict[str, Engine] = {}
_loading = threading.Lock()


class Simplifier:
    """A model at one level. Safe to share between threads.

    `model` is a model folder; by default, the one in the package. `keep` lists terms that no edit may
    touch. `glossary` is a file, or a `Glossary`, of such terms and of house replacements.
    `guards=False` lets a model alter facts, and is only for reproducing papers. `threads`
    defaults to the number of cores, and never changes a result. `explain` adds a few plain words after a term
    of art at its first use. With `grade`, a document takes only the surest edits that bring it to that reading grade.
    `lists` turns run-in lists into real ones in Markdown, HTML and Word; by default, only the level `bold` does.
    """

    def __init__(
        self,
        *,
        model: StrPath | None = None,
        level: str = "standard",
        keep: Iterable[str] | None = None,
        glossary: Glossary | StrPath | None = None,
        guards: bool = True,
        device: str = "cpu",
        threads: int | None = None,
        explain: bool = False,
        grade: float | None = None,
        lists: bool | None = None,
    ) -> None:
        if threads is not None and threads < 1:
            raise UsageError(f"threads must be at least 1, not {threads}")
        folder = ModelFolder.open(model)
        self._folder = folder
        self._level = folder.level(level)
        self._level_name = level
        self._lists = lists
        if not isinstance(glossary, Glossary):
            glossary = Glossary() if glossary is None else read_glossary(glossary)
        self._terms = [*_listed(keep), *glossary.keep]
        self._keep = term_pattern(self._terms)
        self._house = HouseStyle(glossary.replace) if glossary.replace else None
        self._dictionary = packaged_dictionary().overridden(glossary.explain)
        self._guards = guards
        self._explain = explain
        self._grade = _checked_grade(grade)
        self.threads = threads or usable_cores()
        self._pool: Executor | None = None
        self._engine = _default_engine(folder, device) if model is None else load_engine(folder, device)

    @property
    def levels(self) -> list[str]:
        """The names of the model's levels."""
        return list(self._folder.levels)

    def using(
        self,
        *,
        level: str | None = None,
        keep: Iterable[str] | None = None,
        pool: Executor | None = None,
        explain: bool | None = None,
        grade: float | None = None,
        lists: bool | None = None,
    ) -> "Simplifier":
        """The same loaded model with other settings, with further terms to keep, or working in a shared pool."""
        other = copy.copy(self)
        other._level = self._level if level is None else self._folder.level(level)
        other._level_name = self._level_name if level is None else level
        other._lists = self._lists if lists is None else lists
        other._pool = pool or self._pool
        other._explain = self._explain if explain is None else explain
        other._grade = self._grade if grade is None else _checked_grade(grade)
        if terms := _listed(keep):
            other._terms = [*self._terms, *terms]
            other._keep = term_pattern(other._terms)
        return other

    def simplify(self, text: str) -> Result:
        (result,) = self.simplify_many([text])
        return result

    def simplify_many(self, texts: Iterable[str]) -> Iterator[Result]:
        """One result for each text, lazily and in order. Each text is a document of its own."""
        if isinstance(texts, str):
            raise UsageError("simplify_many takes several texts: use simplify for one")
        return self.simplify_documents([Passage(_checked(text))] for text in texts)

    def simplify_file(
        self,
        src: StrPath,
        dst: StrPath | None = None,
        *,
        format: str | None = None,
        lines: bool = False,
        columns: Iterable[str] = (),
        track_changes: bool = False,
        overwrite: bool = False,
        comments: bool = False,
    ) -> list[Result]:
        """Write `src` with its edits made to `dst`, if given, and return one result for each passage.

        `dst` may be `src` only with `overwrite`. `comments` gives each edit's reason as a comment in a Word file.
        """
        if dst is not None and same_file(src, dst) and not overwrite:
            raise UsageError(f"{dst} is the input: pass overwrite=True to replace it")
        options = Options(format, lines, tuple(_listed(columns)), track_changes, comments)
        file = InputFile.at(src)
        check_options([file.name], options)
        source = open_source(file, options)
        if dst is not None:
            check_output_name(dst, source.binary_suffix)
        results = list(self.simplify_documents(source.documents()))
        if dst is not None:
            with atomic_output(dst) as stream:
                source.write(results, stream)
        return results

    def simplify_documents(self, documents: Iterable[Sequence[Passage]], report: Report = ignore) -> Iterator[Result]:
        """One result for each passage, lazily and in order. Progress is reported in characters."""
        edits: list[Edit] = []
        held: list[tuple[Result, list[RunIn]]] = []  # a grade is the whole document's, so results wait for its end
        vocabulary = Vocabulary()
        makes_lists = self._level_name == "bold" if self._lists is None else self._lists
        skipped = done = 0
        for step, offers in ordered_map(self._run, self._steps(documents), self.threads, self._pool):
            if isinstance(step, Job):
                edits += settle(step, offers, self._engine, self._level, vocabulary)
                skipped += 0 if step.is_prose else len(step.text)
                report(Progress("simplifying", done + step.offset + len(step.text), 0))
            elif step is not None:
                lists = writable_lists(step, self._keep) if makes_lists else []
                edits = beside_lists(lists, list(filter(step.can_write, edits)) if step.can_write else edits)
                held.append((Result(step, edits, skipped), lists))
                edits, skipped, done = [], 0, done + len(step.text)
                if self._grade is None:
                    yield _with_lists(*held.pop())
            else:
                if self._grade is not None:
                    graded = to_grade([result for result, _ in held], self._grade)
                    yield from map(_with_lists, graded, (lists for _, lists in held))
                held, vocabulary = [], Vocabulary()

    def _steps(self, documents: Iterable[Sequence[Passage]]) -> Iterator[_Step]:
        for passages in documents:
            terms = Terms.of(passage.text for passage in passages)
            for passage in passages:
                yield from jobs_of(
                    passage,
                    terms,
                    self._keep,
                    self._house,
                    guards=self._guards,
                    dictionary=self._dictionary,
                    explain=self._explain,
                )
                yield passage
            yield None

    def _run(self, step: _Step) -> tuple[_Step, Offers]:
        return step, offers_for(step, self._engine, self._level) if isinstance(step, Job) else Offers()


def simplify(text: str, *, level: str = "standard", keep: Iterable[str] | None = None) -> Result:
    """Simplify one text with the default model, which is loaded on the first call."""
    return Simplifier(level=level, keep=keep).simplify(text)


def _with_lists(result: Result, lists: Sequence[RunIn]) -> Result:
    """Lists come after grading, so that they carry only the edits that the grade calls for."""
    return replace(result, edits=with_lists(result.passage, lists, result.edits)) if lists else result


def _default_engine(folder: ModelFolder, device: str) -> Engine:
    with _loading:
        if device not in _default_engines:
            _default_engines[device] = load_engine(folder, device)
        return _default_engines[device]


def _listed(terms: Iterable[str] | None) -> list[str]:
    return [terms] if isinstance(terms, str) else list(terms or ())


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise UsageError(f"the text must be a str, not {type(text).__name__}")
    if len(text) > MAX_INPUT_BYTES:
        raise InputError(f"the text is longer than the limit of {MAX_INPUT_BYTES:,} characters")
    return text


def _checked_grade(grade: float | None) -> float | None:
    if grade is not None and not 0 <= grade <= 30:
        raise UsageError(f"the grade must be from 0 to 30, not {grade}")
    return grade
