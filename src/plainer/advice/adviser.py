"""Advice on one file, sentence by sentence. Each acronym and each term is mentioned once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from plainer.advice.acronyms import SpelledOut, acronyms_in
from plainer.advice.lexicon import is_english_word
from plainer.advice.passives import passives_in
from plainer.advice.remains import edits_at, remains_of
from plainer.edits import Edit
from plainer.jobs import Job, jobs_of
from plainer.results import Result
from plainer.terms.explaining import explainable
from plainer.terms.lookup import packaged_dictionary
from plainer.text.list_edits import is_list_edit
from plainer.text.locks import Terms
from plainer.text.readability import count_sentence, syllables
from plainer.text.spans import mostly_within, touches
from plainer.text.spelling import respelt
from plainer.text.words import Sentence, Span

_DENSE_GRADE, _LONG_WORD_SYLLABLES, _FEWEST_LONG_WORDS = 16, 4, 4


class Note(NamedTuple):
    offset: int
    rule: str
    message: str


class Adviser:
    def __init__(self, texts: Iterable[str], explanations: Mapping[str, str]) -> None:
        """`texts` are all the passages of the file, and `explanations` are the glossary's."""
        self._spelled_out = SpelledOut()
        self._document = Terms.of(map(self._spelled_out.read, texts))
        self._dictionary = packaged_dictionary().overridden(explanations)
        self._acronyms_met: set[str] = set()
        self._terms_met: set[str] = set()

    def notes(self, result: Result, max_words: int) -> Iterator[Note]:
        """Call it for each result in turn. A sentence of over `max_words` words is called long, and so not dense."""
        for job in jobs_of(result.passage, self._document, dictionary=self._dictionary):
            if not job.is_prose or mostly_within((0, len(job.text)), job.markup):
                continue
            span = job.offset, job.offset + len(job.text)
            edits = [edit.shifted(-job.offset) for edit in edits_at(result, span)]
            notes = list(self._acronyms(job))
            if not job.heading:
                notes += [*self._terms(job, edits), *_passives(job, edits)]
                notes += _dense(remains_of(result, span), max_words)
            yield from (note._replace(offset=job.offset + note.offset) for note in notes)

    def _acronyms(self, job: Job) -> Iterator[Note]:
        for name, span in acronyms_in(job.sentence):
            if name not in self._acronyms_met and name not in self._spelled_out and _is_writers(job, span):
                self._acronyms_met.add(name)
                yield Note(span[0], "acronym", f'"{name}" is never spelled out. Give it in full here, at first use.')

    def _terms(self, job: Job, edits: Sequence[Edit]) -> Iterator[Note]:
        """A word with another common sense is passed over, since only a network could tell which is meant."""
        for (first, stop, term), is_needed in explainable(job.sentence, job.terms, job.names):
            start, end = span = job.sentence.span(first, stop)
            if term.is_ambiguous or term.name in self._terms_met or not _is_writers(job, span):
                continue
            near = [edit for edit in edits if edit.start <= end and start < edit.end]
            if any(touches(span, [(edit.start, edit.end)]) and edit.kind != "rewrite" for edit in near):
                continue
            self._terms_met.add(term.name)
            is_explained = any(edit.new.count("(") > edit.old.count("(") for edit in near)
            if is_needed and not is_explained and not touches(span, job.kept):  # those are the terms that it defines
                meaning = term.explanation if term.is_users else respelt(term.explanation, job.spelling)
                yield Note(start, "term", f'{_words(job, span)} may be new to your reader. It means "{meaning}".')


def _passives(job: Job, edits: Sequence[Edit]) -> Iterator[Note]:
    """One is enough for a sentence."""
    mended = [(edit.start, edit.end) for edit in edits if edit.kind in ("rewrite", "drop") and not is_list_edit(edit)]
    for span, names_actor in passives_in(job.sentence):
        if _is_writers(job, span) and not touches(span, mended):
            fault = "puts the doer last" if names_actor else "leaves out the doer"
            yield Note(span[0], "passive", f"{_words(job, span)} {fault}. Start with who or what does it.")
            return


def _dense(sentences: Iterable[Sentence], max_words: int) -> Iterator[Note]:
    """Names, and rare words such as those of drugs, are not counted: the writer has no others to use."""
    for sentence in sentences:
        words = (word for word in sentence.words if word.islower() and syllables(word) >= _LONG_WORD_SYLLABLES)
        long = list(dict.fromkeys(filter(is_english_word, words)))
        counts = count_sentence(sentence.words)
        if len(long) >= _FEWEST_LONG_WORDS and counts.words <= max_words and counts.grade >= _DENSE_GRADE:
            fault = f"long words keep this sentence at reading grade {counts.grade:.0f} ({', '.join(long)})"
            yield Note(0, "dense", f"{fault}. Use shorter ones, or make it two sentences.")
            return


def _is_writers(job: Job, span: Span) -> bool:
    """Not code, not a quotation, and not where the writer has turned plainer off."""
    return not touches(span, [*job.markup, *job.verbatim])


def _words(job: Job, span: Span) -> str:
    return f'"{" ".join(job.text[slice(*span)].split())}"'
