import json

import pytest
import sentencepiece
import torch
from transformers import MarianConfig, MarianMTModel, MarianTokenizer

from plainer.corpora.pairs import Pair, read_pairs
from plainer.progress import ignore
from plainer.training import augmentation

# The way back gives a paraphrase.
DIRECTIONS = {
    "en-de": {"we commence work": "wir beginnen", "they purchase food": "sie kaufen"},
    "de-en": {"wir beginnen": "we start work", "sie kaufen": "they buy food"},
}


def save_marian(folder, examples):
    """A tiny Marian model that has learned the examples by heart."""
    folder.mkdir()
    texts = [*examples, *examples.values()]
    with (folder / "pieces.spm").open("wb") as model:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(texts), model_writer=model, model_type="word", hard_vocab_limit=False, minloglevel=2
        )
    words = ["</s>", "<unk>", *sorted({f"▁{word}" for text in texts for word in text.split()}), "<pad>"]
    (folder / "vocab.json").write_text(json.dumps({word: index for index, word in enumerate(words)}))
    tokenizer = MarianTokenizer(str(folder / "pieces.spm"), str(folder / "pieces.spm"), str(folder / "vocab.json"))
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
    shape = {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()}
    special = dict.fromkeys(("pad_token_id", "decoder_start_token_id"), len(words) - 1)
    torch.manual_seed(0)
    model = MarianMTModel(
        MarianConfig(vocab_size=len(words), d_model=16, dropout=0.0, init_std=0.3, **shape, **special)
    )
    batch = tokenizer(list(examples), text_target=list(examples.values()), return_tensors="pt")
    optimiser = torch.optim.Adam(model.parameters(), 0.02)
    for _ in range(60):
        optimiser.zero_grad()
        model(**batch).loss.backward()
        optimiser.step()
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)


@pytest.mark.filterwarnings("ignore:Recommended. pip install sacremoses")
def test_back_translation_paraphrases_the_targets_through_marian_models(plainer, tmp_path):
    for direction, examples in DIRECTIONS.items():
        save_marian(tmp_path / direction, examples)
    (tmp_path / "in.tsv").write_text(f"A\twe commence work\nB\t{'work ' * 300}\nC\tthey purchase food\n")
    options = "--translator", "./{source}-{target}", "--language", "de"
    assert plainer("augment", "back-translate", "in.tsv", "-o", "out.tsv", *options).status == 0
    assert read_pairs(tmp_path / "out.tsv") == [Pair("A", "we start work"), Pair("C", "they buy food")]


def test_finished_parts_are_not_made_again(tmp_path, monkeypatch):
    monkeypatch.setattr(augmentation, "PAIRS_IN_A_PART", 2)
    pairs, asked = [Pair(letter, letter) for letter in "abcde"], []

    def make(part):
        asked.append(part[0].source)
        if asked == ["a", "c"]:
            raise KeyboardInterrupt
        return [Pair(source, target.upper()) for source, target in part]

    with pytest.raises(KeyboardInterrupt):
        augmentation.in_parts(pairs, make, "upper", tmp_path, "task", ignore)
    made = augmentation.in_parts(pairs, make, "upper", tmp_path, "task", ignore)
    assert "".join(pair.target for pair in made) == "ABCDE"
    assert asked == ["a", "c", "c", "e"]
