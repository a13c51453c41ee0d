"""Running many levels over the same validation sentences, with each sentence's proposals made once."""

from collections.abc import Iterable

from plainer.edits import Edit
from plainer.engines.cache import CachedEngine
from plainer.engines.protocol import Engine
from plainer.levels import Level
from plainer.parallel import ordered_map, usable_cores
from plainer.pipeline import Job, edit_sentence, jobs_of
from plainer.text.locks import Terms
from plainer.text.passage import Passage


class ValidationLines:
    """Gives the edits that `simplify --lines` would. The levels tried may differ only in thresholds and options."""

    def __init__(self, lines: Iterable[str], engine: Engine, *, guards: bool = True) -> None:
        self._lines = [
            [(job, CachedEngine(engine)) for job in jobs_of(Passage(line), Terms.of([line]), guards=guards)]
            for line in lines
        ]
        self._seen: set[tuple[tuple[str, float], ...]] = set()

    def edits(self, level: Level) -> list[list[Edit]]:
        def edit_line(jobs: list[tuple[Job, CachedEngine]]) -> list[Edit]:
            return [edit for job, engine in jobs for edit in edit_sentence(job, engine, level)]

        options = tuple(sorted(level.options.items()))
        threads = 1 if options in self._seen else usable_cores()  # threads help only while networks run
        self._seen.add(options)
        return list(ordered_map(edit_line, self._lines, threads))
