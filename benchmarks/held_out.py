"""The default model's edits on a held-out set, by the verdicts of two blind judges. Needs PLAINER_DATA.

    python benchmarks/held_out.py sealed [--plot docs/calibration.svg]
    python benchmarks/held_out.py sealed --sheets FOLDER      # what has no verdict yet; see labels/README.md

Choose settings on `working` only. Real documents and abstracts are reported beside `sealed`.
"""

import argparse
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from calibration_plot import write_plot
from sets import DATA, Edited, real, real_documents, records, written
from verdicts import Verdicts, estimate, whole

from plainer import Edit, Result, Simplifier
from plainer.evaluation.faithfulness import find_faults
from plainer.evaluation.judging import write_sheet
from plainer.text.readability import Counts, count
from plainer.text.reasons import REASONS

LEVELS = ("light", "standard", "bold")
MAIN_PARTS = ("documents", "real documents", "medical abstracts")
DOUBLED = re.compile(r"\b([a-z]+) \1\b", re.IGNORECASE)


def of_part(sentences: Sequence[Edited], *parts: str) -> list[Edited]:
    return [sentence for sentence in sentences if sentence.part in parts]


def is_mended(sentence: Edited, span: Sequence[int], reason: str | None = None) -> bool:
    edits = (edit for edit in sentence.edits if edit.start < span[1] and span[0] < edit.end)
    return any(sentence.text[slice(*span)] not in e.new if reason is None else e.reason == reason for e in edits)


class Figures:
    def __init__(self, verdicts: Verdicts) -> None:
        self.verdicts = verdicts

    def count(self, sentence: Edited, verdict: str, edits: Sequence[Edit]) -> float:
        return sum(self.verdicts.share(sentence, edit, verdict) for edit in edits)

    def wrong(self, sentences: Sequence[Edited], counted: Callable[[Edit], bool] = lambda edit: True) -> str:
        def counts(sentence: Edited) -> tuple[float, float]:
            edits = list(filter(counted, sentence.edits))
            return self.count(sentence, "wrong", edits), len(edits)

        return estimate(sentences, counts)

    def level(self, sentences: Sequence[Edited]) -> None:
        for part in MAIN_PARTS:
            if own := of_part(sentences, part):
                good = estimate(own, lambda s: (self.count(s, "good", s.edits), 1), "{:.2f}")
                print(f"  {part}: good a sentence {good}; wrong {self.wrong(own)}")
        sure = estimate(sentences, lambda s: (sum(is_mended(s, span) for span in s.sure), len(s.sure)))
        print(f"  sure words mended: {sure}")
        print("  plain sentences left alone:", estimate(of_part(sentences, "plain"), lambda s: (not s.edits, 1)))
        trapped = estimate(of_part(sentences, "traps"), lambda s: (min(self.count(s, "wrong", s.edits), 1), 1))
        print(f"  traps gone wrong: {trapped}")

    def structure(self, sentences: Sequence[Edited]) -> None:
        own = of_part(sentences, "documents", "long")
        long = [s for s in own if count(s.text).words > 30 and count(s.text).sentences == 1]
        print("  sentences over 30 words split:", estimate(long, lambda s: (count(s.output).sentences > 1, 1)))
        for kind in ("split", "rewrite"):
            print(f"  {kind} wrong:", self.wrong(own, lambda edit, kind=kind: edit.kind == kind))
        passive = REASONS["passive"]
        active = estimate(own, lambda s: (sum(is_mended(s, by, passive) for by in s.agents), len(s.agents)))
        print(f"  passives made active: {active}; wrong {self.wrong(own, lambda edit: edit.reason == passive)}")
        changed = sum(any(find_faults(s.text, s.output)[:2]) for s in sentences)
        doubled = sum(len(DOUBLED.findall(s.output)) > len(DOUBLED.findall(s.text)) for s in sentences)
        print(f"  of {len(sentences)} sentences, {changed} alter a number or a name and {doubled} double a word")

    def outputs(self, name: str, sentences: Sequence[Edited]) -> None:
        useful, harmed = (estimate(sentences, lambda s, v=v: (self.count(s, v, s.edits), 1)) for v in ("good", "wrong"))
        print(f"long sentences, {name}: usefully easier {useful}; gain an error {harmed}")

    def agreement(self, edits: Sequence[tuple[Edited, Edit]]) -> None:
        given = [self.verdicts.on(*pair) for pair in edits]
        print(f"edits with no verdict, counted as wrong: {sum(not one for one in given)} of {len(given)}")
        if pairs := [one for one in given if len(one) == 2]:
            first, second = (sum(pair[side] == "wrong" for pair in pairs) / len(pairs) for side in (0, 1))
            both = sum(pair == ["wrong", "wrong"] for pair in pairs) / len(pairs)
            same = sum(one == other for one, other in pairs) / len(pairs)
            print(f"the judges agree on {same:.1%}; wrong to one {first:.1%}, the other {second:.1%}, both {both:.1%}")


def print_grades(documents: dict[str, list[Result]]) -> None:
    for name, results in documents.items():
        before, after = (sum((result.counts[side] for result in results), Counts()).grade for side in (0, 1))
        print(f"  grade of {name}: {before} -> {after}")


def whole_outputs(name: str, long: Sequence[Edited]) -> dict[str, list[Edited]]:
    """Each long sentence with its whole output as one edit, now and with the model before rewrites."""
    before = {row["id"]: row["output"] for row in records(DATA / f"{name}-before.jsonl")}
    outputs = {"now": [s.output for s in long], "before": [before[s.id] for s in long]}
    return {
        when: [s._replace(edits=[whole(s, new)] * (new != s.text)) for s, new in zip(long, news, strict=True)]
        for when, news in outputs.items()
    }


def pairs_of(*groups: Sequence[Edited]) -> list[tuple[Edited, Edit]]:
    return [(sentence, edit) for group in groups for sentence in group for edit in sentence.edits]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=["working", "sealed"])
    parser.add_argument("--model")
    parser.add_argument("--sheets", type=Path)
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()
    simplifier = Simplifier(model=arguments.model, lists=False)
    runs = {level: list(written(arguments.set, simplifier.using(level=level))) for level in LEVELS}
    documents = real_documents(simplifier) if arguments.set == "sealed" else {}
    runs["standard"] += real(documents, simplifier) if documents else []
    explained = [
        sentence._replace(edits=[edit for edit in sentence.edits if edit.kind == "explain"])
        for sentence in written(arguments.set, simplifier.using(explain=True))
    ]
    outputs = whole_outputs(arguments.set, of_part(runs["standard"], "long"))
    verdicts = Verdicts(arguments.set)
    if arguments.sheets:
        write_sheet(verdicts.unjudged(pairs_of(*runs.values(), explained)), arguments.sheets / "edits.txt")
        write_sheet(verdicts.unjudged(pairs_of(*outputs.values())), arguments.sheets / "outputs.txt")
        return
    figures = Figures(verdicts)
    for level, sentences in runs.items():
        print(level)
        figures.level(sentences)
        if level == "standard":
            figures.structure(sentences)
            print_grades(documents)
    print("explanations wrong:", figures.wrong(explained))
    for when, sentences in outputs.items():
        figures.outputs(when, sentences)
    figures.agreement(pairs_of(*runs.values(), explained))
    if arguments.plot:
        rights = [(e.confidence or 0, 1 - verdicts.share(s, e, "wrong")) for s, e in pairs_of(runs["bold"])]
        write_plot(rights, arguments.plot)


if __name__ == "__main__":
    main()
