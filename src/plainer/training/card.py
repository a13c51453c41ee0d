"""The model card: the recipe's own text, then what the run measured."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from plainer.evaluation.edit_scores import EditScores
from plainer.files import read_text
from plainer.training.recipe import Recipe, Tuning
from plainer.training.tuning import Tuned


def model_card(recipe: Recipe, path: Path, levels: Mapping[str, EditScores], tuned: Mapping[str, Tuned]) -> str:
    dev = " and ".join(f"`{file.name}`" for file in (recipe.data.dev, *recipe.data.more_dev))
    scores = [
        f"Measured by `plainer train` on {dev}, with 8-bit weights and guards. The thresholds were",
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
    return card_of(path, recipe.card, scores, recipe.tune, tuned)


def card_of(
    path: Path, opening: Path | None, scores: Sequence[str], goals: Mapping[str, Tuning], tuned: Mapping[str, Tuned]
) -> str:
    """For the recipe at `path`, of any engine."""
    about = read_text(opening).strip() if opening else f"# A plainer model trained by {path.name}"
    lines = [about, "", "## Scores", "", *scores]
    if tuned:
        lines += ["", "| Tuned level | Validation set | SARI | BLEU |", "|---|---|---|---|"]
        for name, best in tuned.items():
            valid = goals[name].valid_set + ", without guards" * (not goals[name].guards)
            lines.append(f"| `{name}` | {valid} | {best.sari:.2f} | {best.bleu:.2f} |")
    return "\n".join([*lines, "", "## Recipe", "", "```toml", read_text(path).strip(), "```", ""])
