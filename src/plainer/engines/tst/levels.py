"""The levels of a `tst` model that names none of its own."""

from collections.abc import Iterable
from dataclasses import asdict

from plainer.engines.tst.decoding import Tweaks
from plainer.levels import USUAL_KINDS, Level
from plainer.text.changes import Kind

DEFAULT_TWEAKS = {
    "light": Tweaks(min_edit_probability=0.6, iterations=3),
    "standard": Tweaks(min_edit_probability=0.4, iterations=3),
    "bold": Tweaks(keep_bias=-0.2, min_edit_probability=0.2, iterations=3),
    "untuned": Tweaks(),
}


def level_of(name: str, tweaks: Tweaks, kinds: Iterable[Kind] | None = None) -> Level:
    """The tweaks decide which edits are made, so no kind has a threshold."""
    return Level(dict.fromkeys(kinds or USUAL_KINDS.get(name, USUAL_KINDS["bold"]), 0.0), options=asdict(tweaks))


def default_levels() -> dict[str, Level]:
    return {name: level_of(name, tweaks) for name, tweaks in DEFAULT_TWEAKS.items()}
