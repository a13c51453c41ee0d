"""Building the phrase table from labelled edits and the lexicon."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from wordfreq import zipf_frequency

from plainer.corpora.labelled import Label, LabelledSentence
from plainer.engines.phrase.subjects import SLOT, with_slot
from plainer.engines.phrase.table import MAX_OLD_WORDS, Entry, PhraseTable, Row
from plainer.text.asides import find_asides
from plainer.text.changes import Phrase, kind_of, shared_ends
from plainer.text.inflection import other_forms
from plainer.text.words import is_word

_MAX_NEW_WORDS = 6
_ZIPF_OF_NOTHING = 7.0


def table_edits(row: LabelledSentence) -> Iterator[tuple[str, Label]]:
    """The sentence's edits that belong in the table, each with its old words. A copied subject is a slot."""
    keys = row.sentence.keys
    asides = {(first, stop) for first, stop, _ in find_asides(keys)}
    for edit in row.edits:
        old = keys[edit.first : edit.stop]
        is_aside = edit.kind == "drop" and not edit.new and (edit.first, edit.stop) in asides
        new, copied = with_slot(row.sentence, edit)
        if not is_aside and (copied or not edit.adds_name) and _can_hold(old, new):
            yield " ".join(old), replace(edit, new=new)


def build_table(
    rows: Sequence[LabelledSentence],
    lexicon: Iterable[tuple[Phrase, Phrase]],
    unlabelled: Iterable[LabelledSentence] = (),
) -> PhraseTable:
    """Of the `unlabelled` sentences, only the verdicts count."""
    uses: defaultdict[str, Counter[Phrase]] = defaultdict(Counter)
    drops: Counter[tuple[str, Phrase]] = Counter()
    verdicts: Counter[tuple[str, Phrase, bool]] = Counter()
    for row in (*rows, *unlabelled):
        for old, edit in table_edits(row):
            uses[old][edit.new] += 1
            drops[old, edit.new] += edit.kind == "drop"
        for edit in row.judged:
            old = " ".join(row.sentence.keys[edit.first : edit.stop])
            verdicts[old, with_slot(row.sentence, edit)[0], edit.verdict == "wrong"] += 1
    related: Counter[tuple[str, Phrase]] = Counter()
    for old, new, count in [(old, *use) for old, news in uses.items() for use in news.items()]:
        for other_old, other_new in other_forms(tuple(old.split()), new):
            if other_old != other_new and _can_hold(other_old, other_new):
                related[" ".join(other_old), other_new] += count
                uses[" ".join(other_old)][other_new] += 0
    listed = set()
    for hard, plain in lexicon:
        front, back = shared_ends(hard, plain)
        hard, plain = hard[front : len(hard) - back], plain[front : len(plain) - back]
        if hard != plain and _can_hold(hard, plain):
            listed.add((" ".join(hard), plain))
            uses[" ".join(hard)][plain] += 0

    occurrences = _occurrences(uses, rows)

    def entry(old: str, new: Phrase, count: int) -> Entry:
        # In doubt an edit counts as a drop, which only the bolder levels make.
        kind = kind_of(old.split(), new, loses_detail=3 * drops[old, new] >= max(count, 1))
        judged = verdicts[old, new, False], verdicts[old, new, True]
        return Entry(new, kind, count, related[old, new], (old, new) in listed, _rarest(new), *judged)

    return PhraseTable.of(
        (
            old,
            Row(occurrences[old], _rarest(old.split()), tuple(entry(old, *n) for n in sorted(news.items()))),
        )
        for old, news in uses.items()
    )


def extend_table(table: PhraseTable, rows: Sequence[LabelledSentence]) -> PhraseTable:
    """The table with the edits and the counts of further sentences added. Each of their edits counts as accepted."""
    own = build_table(rows, ())
    merged = {old: table[old] for old in table}
    for old in own:
        row = merged.get(old, own[old]._replace(occurrences=0, entries=()))
        entries = {entry.new: entry for entry in row.entries}
        for entry in own[old].entries:
            known = entries.get(entry.new, entry._replace(uses=0, related=0))
            entries[entry.new] = known._replace(
                uses=known.uses + entry.uses,
                related=known.related + entry.related,
                accepted=known.accepted + entry.uses,
            )
        merged[old] = row._replace(entries=tuple(entries.values()))
    seen = _occurrences(merged, rows)
    return PhraseTable.of((old, row._replace(occurrences=row.occurrences + seen[old])) for old, row in merged.items())


def _occurrences(olds: Iterable[str], rows: Sequence[LabelledSentence]) -> Counter[str]:
    index = PhraseTable.of((old, Row(0, 0, ())) for old in olds)
    return Counter(old for row in rows for _, _, old in index.matches(row.sentence.keys))


def _can_hold(old: Phrase, new: Phrase) -> bool:
    """The table holds no digits, and writes only ASCII, which every file encoding can store."""
    written = "".join(word for word in new if word != SLOT or "." in new)
    return (
        len(old) <= MAX_OLD_WORDS
        and len(new) <= _MAX_NEW_WORDS
        and not any(character.isdigit() for character in "".join(old))
        and all("a" <= character <= "z" or character in "'-.,;:" for character in written)
    )


def _rarest(words: Sequence[str]) -> float:
    return min((zipf_frequency(word, "en") for word in words if is_word(word)), default=_ZIPF_OF_NOTHING)
