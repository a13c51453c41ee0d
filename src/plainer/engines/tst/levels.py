"""The levels of a `tst` model that names none of its own."""

from collections.abc import Iterable
from dataclasses import asdict

from plainer.engines.tst.decoding import Tweaks
from plainer.levels import Level, level_by_options
from plainer.text.changes import Kind

DEFAULT_TWEAKS = {
    "light": Tweaks(min_edit_probability=0.6, iterations=3),
    "standard": Tweaks(min_edit_probability=0.4, iterations=3),
    "bold": Tweaks(keep_bias=-0.2, min_edit_probability=0.2, iterations=3),
    "untuned": Tweaks(),
}


def level_of(name: str, tweaks: Tweaks, kinds: Iterable[Kind] | None = None) -> Level:
    return level_by_options(name, asdict(tweaks), kinds)


def default_levels() -> dict[str, Level]:
    return {name: level_of(name, tweaks) for name, tweaks in DEFAULT_TWEAKS.items()}
