"""The model card: the recipe's own text, then what the run measured."""

from collections.abc import Mapping
from pathlib import Path

from plainer.evaluation.edit_scores import EditScores
from plainer.files import read_text
from plainer.training.recipe import Recipe
from plainer.training.tuning import Tuned


def model_card(recipe: Recipe, path: Path, levels: Mapping[str, EditScores], tuned: Mapping[str, Tuned]) -> str:
    about = read_text(recipe.card).strip() if recipe.card else f"# A plainer model trained by {path.name}"
    lines = [
        about,
        "",
        "## Scores",
        "",
        f"Measured by `plainer train` on `{recipe.data.dev.name}`, with 8-bit weights and guards. The thresholds were",
        "chosen on the same sentences, so expect more wrong edits on other text.",
        "",
        "| Level | Edits a sentence | Good | No easier | Wrong | Unjudged | Wrong, of judged edits |",
        "|---|---|---|---|---|---|---|",
        *(
            f"| `{name}` | {s.edits / s.sentences:.2f} | {s.good} | {s.neutral} | {s.wrong} | {s.unjudged} "
            f"| {s.wrong_share:.1%} |"
            for name, s in levels.items()
        ),
    ]
    if tuned:
        lines += ["", "| Tuned level | Validation set | SARI | BLEU |", "|---|---|---|---|"]
        lines += [f"| `{n}` | {recipe.tune[n].valid_set} | {t.sari:.2f} | {t.bleu:.2f} |" for n, t in tuned.items()]
    return "\n".join([*lines, "", "## Recipe", "", "```toml", read_text(path).strip(), "```", ""])
