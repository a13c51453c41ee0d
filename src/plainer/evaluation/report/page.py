"""What goes on the report page."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import jinja2
import numpy as np

from plainer.evaluation.faithfulness import find_faults
from plainer.evaluation.labels import LABELS, printed
from plainer.evaluation.normalise import detokenise, normalise
from plainer.evaluation.report import plots
from plainer.evaluation.report.plots import Plot, Point, Series, plot
from plainer.evaluation.scoring import Scored, compare
from plainer.evaluation.test_sets import TestSet
from plainer.text.diff import hunks
from plainer.text.words import Sentence

_EXAMPLES = 5
_LENGTH_GROUPS = 5


class Example(NamedTuple):
    line: int
    parts: list[tuple[str, str]]
    """Pieces of text, each marked "same", "del" or "ins"."""
    notes: list[str]


def render_report(test_set: TestSet, systems: Sequence[Scored]) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string(Path(__file__).with_name("page.html.jinja").read_text("utf-8"))
    keys = list(systems[0].samples)
    return template.render(
        test_set=test_set,
        systems=systems,
        keys=keys,
        labels=LABELS,
        printed=printed,
        differences=[{}, *(compare(system, systems[0]) for system in systems[1:])],
        plots=[*_trade_off(systems), *_by_length(test_set, systems)],
        frame=plots,
        examples=[_examples(test_set, system) for system in systems],
    )


def _trade_off(systems: Sequence[Scored]) -> Iterator[Plot]:
    keys = systems[0].samples
    x = "unfaithful" if "unfaithful" in keys else "number_faults"
    y = "sari" if "sari" in keys else "fkgl"
    series = [
        Series(number, [Point(s[x].value, s[y].value, f"{s.name}: {s[x].value:.1f}%, {s[y].value:.2f}")])
        for number, s in enumerate(systems, 1)
    ]
    yield plot(f"{LABELS[y]} against faithfulness", LABELS[x], LABELS[y], series)


def _by_length(test_set: TestSet, systems: Sequence[Scored]) -> Iterator[Plot]:
    """Groups of about equal size, by the number of words in the source."""
    lengths = np.array([len(source.split()) for source in test_set.sources])
    edges = np.unique(np.quantile(lengths, np.linspace(0, 1, _LENGTH_GROUPS + 1)[1:], method="lower"))
    group_of = np.searchsorted(edges, lengths)
    groups = [group_of == group for group in np.unique(group_of)]
    names = [f"{lengths[group].min()}–{lengths[group].max()}" for group in groups]
    for key in ("sari", "fkgl", "unfaithful"):
        series = []
        for number, system in enumerate(systems, 1):
            for metric, counts in system.counts.items():
                if key in metric.keys and key in system.samples:
                    values = metric.scores(np.array([counts[g].sum(0) for g in groups]))[:, metric.keys.index(key)]
                    series.append(
                        Series(number, [Point(i, v, f"{system.name}: {v:.2f}") for i, v in enumerate(values)])
                    )
        if series:
            yield plot(
                f"{LABELS[key].removesuffix(', %')} by sentence length",
                "Words in the source",
                LABELS[key],
                series,
                names,
            )


def _examples(test_set: TestSet, system: Scored) -> dict[str, list[Example]]:
    """Of the changed sentences. One that damages a fact ranks below all that do not, whatever its SARI."""
    pairs = list(zip(test_set.sources, system.outputs, strict=False))
    scores = system.by_sentence()
    changed = [
        i for i, (source, output) in enumerate(pairs) if normalise(detokenise(source)) != normalise(detokenise(output))
    ]
    if not changed:
        return {}
    merit = scores["sari"] if "sari" in scores else -scores["fkgl"]
    changed.sort(key=lambda i: (sum(map(bool, find_faults(*pairs[i]))), -merit[i]))
    count = min(_EXAMPLES, (len(changed) + 1) // 2)

    def example(i: int) -> Example:
        faults = find_faults(*pairs[i])
        notes = [f"SARI {merit[i]:.1f}"] if "sari" in scores else []
        notes += [
            f"{what}: {', '.join(items)}"
            for what, items in (("numbers", faults.numbers), ("names lost", faults.names))
            if items
        ]
        return Example(i + 1, _marked(*pairs[i]), notes + ["negation changed"] * faults.negation)

    return {
        "Best": [example(i) for i in changed[:count]],
        "Worst": [example(i) for i in changed[count:][::-1][:count]],
    }


def _marked(source: str, output: str) -> list[tuple[str, str]]:
    before, after = Sentence.of(detokenise(source)), Sentence.of(detokenise(output))
    parts = []
    done = 0
    for old, new in hunks(before.keys, after.keys):
        parts += [
            ("same", _text(before, slice(done, old.start))),
            ("del", _text(before, old)),
            ("ins", _text(after, new)),
        ]
        done = old.stop
    parts.append(("same", _text(before, slice(done, len(before)))))
    return [part for part in parts if part[1]]


def _text(sentence: Sentence, words: slice) -> str:
    return sentence.text[slice(*sentence.span(words.start, words.stop))] if words.start < words.stop else ""
