"""From a GECToR checkpoint to a model folder."""

from pathlib import Path

from plainer.engines.tst.decoding import Tweaks
from plainer.engines.tst.levels import default_levels, level_of
from plainer.engines.tst.members import Ensemble
from plainer.engines.tst.vocabulary import Vocabulary
from plainer.levels import Level
from plainer.model.folder import write_model
from plainer.text.tokens import split_tokens
from plainer.training.recipe import Encoder
from plainer.training.tst.gector import load_gector
from plainer.training.tst.network import exported

# The authors give these for their released model. In Table 6 they were tuned on TurkCorpus.
_RELEASED_TWEAKS = Tweaks(keep_bias=-0.68, delete_bias=-0.84, min_edit_probability=0.04, iterations=2)
_CHECKED = (
    "Sign here now.",
    "We will commence the work prior to June, and it won't take long.",
    "The applicant (or her representative) must furnish 3 copies of the completed form to the registrar's office.",
)


def convert(checkpoint: Path, tags: Path, encoder: str, out: Path, *, int8: bool = False) -> dict[str, Level]:
    vocabulary = Vocabulary.read(tags)
    loaded = load_gector(checkpoint, Encoder(encoder=encoder), len(vocabulary))
    member = exported(*loaded, map(split_tokens, _CHECKED), int8=int8)
    levels = default_levels() | {"paper": level_of("paper", _RELEASED_TWEAKS)}
    card = (
        f"# A plainer model converted from {checkpoint.name}\n\n"
        "Its data and licence are those of that checkpoint. No one has judged the edits of its levels.\n"
    )
    write_model(out, "tst", Ensemble(vocabulary, [member]).files(), levels, card)
    return levels
