"""Making new pairs with a model. It takes long, so each part is saved, and a second run goes on from there."""

from collections.abc import Callable, Sequence
from pathlib import Path

from plainer.corpora.pairs import Pair, write_pairs
from plainer.engines.tst.decoding import Tweaks
from plainer.engines.tst.engine import TstEngine
from plainer.engines.tst.members import Ensemble
from plainer.parallel import ordered_map, usable_cores
from plainer.progress import Progress, Report
from plainer.text.tokens import split_tokens
from plainer.training.recipe import fingerprint

Maker = Callable[[Sequence[Pair]], list[Pair]]

PAIRS_IN_A_PART = 512


def in_parts(pairs: Sequence[Pair], make: Maker, maker: str, folder: Path, name: str, report: Report) -> list[Pair]:
    """`maker` names all that `make` depends on."""
    made: list[Pair] = []
    for start in range(0, len(pairs), PAIRS_IN_A_PART):
        report(Progress(name, start, len(pairs)))
        part = pairs[start : start + PAIRS_IN_A_PART]
        path = folder / f"{fingerprint(maker, part)}.tsv"
        if not path.exists():
            write_pairs(path, make(part))
        made += [Pair(*line.split("\t")) for line in path.read_text("utf-8").splitlines()]
    report(Progress(name, len(pairs), len(pairs)))
    return made


def distiller(teachers: Ensemble) -> Maker:
    """Gives each source the teachers' own output as its target (TST, section 4.4.2)."""
    engine = TstEngine(teachers)

    def relabel(pair: Pair) -> Pair:
        return Pair(pair.source, " ".join(engine.decode(split_tokens(pair.source), Tweaks()).tokens))

    return lambda pairs: [pair for pair in ordered_map(relabel, pairs, usable_cores()) if pair.target]
