"""The authors' own file is not available to the tests, so these build a small one in the same layout."""

import numpy as np
import pytest
import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import RobertaConfig, RobertaModel, RobertaTokenizer

from plainer import Simplifier
from plainer.engines.tst.engine import TstEngine
from plainer.engines.tst.members import Ensemble
from plainer.model.folder import ModelFolder
from plainer.training.recipe import Encoder
from plainer.training.tst.gector import load_gector

TAGS = ["$KEEP", "$DELETE", "$APPEND_the", "$REPLACE_start", "@@UNKNOWN@@", "@@PADDING@@"]
ENCODER = "text_field_embedder.token_embedder_bert.bert_model."
TAG_HEAD, DETECTION_HEAD = (f"tag_{name}_projection_layer._module." for name in ("labels", "detect"))
SENTENCE = "We commence the working week ."


class Payload:
    def __reduce__(self):
        return open, ("unpickled", "w")


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """A folder with the encoder and labels.txt, the checkpoint's contents, and the encoder that they came from."""
    folder = tmp_path_factory.mktemp("gector")
    (folder / "labels.txt").write_text("\n".join(TAGS))
    learner = ByteLevelBPETokenizer()
    learner.train_from_iterator([" We the work week"] * 2, special_tokens=["<s>", "<pad>", "</s>", "<unk>", "<mask>"])
    learner.save_model(str(folder))
    tokenizer = RobertaTokenizer.from_pretrained(folder)
    tokenizer.save_pretrained(folder)
    shape = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    torch.manual_seed(0)
    RobertaModel(RobertaConfig(vocab_size=len(tokenizer), **shape)).save_pretrained(folder)

    tokenizer.add_tokens(["$START"])
    encoder = RobertaModel(RobertaConfig(vocab_size=len(tokenizer), initializer_range=0.5, **shape)).eval()
    weights = {ENCODER + name: tensor for name, tensor in encoder.state_dict().items()}
    weights[ENCODER + "embeddings.position_ids"] = torch.arange(514)[None]
    for head, size in ((TAG_HEAD, len(TAGS)), (DETECTION_HEAD, 4)):
        weights |= {head + "weight": torch.randn(size, 16), head + "bias": torch.randn(size)}
    return folder, weights, encoder, tokenizer


def export(plainer, folder, weights):
    torch.save(weights, "roberta_1_tst.th", _use_new_zipfile_serialization=False)
    return plainer("export", "roberta_1_tst.th", "--tags", folder / "labels.txt", "--encoder", folder, "-o", "model")


def test_an_imported_checkpoint_gives_gectors_own_probabilities(released, plainer):
    folder, weights, encoder, tokenizer = released
    assert export(plainer, folder, weights).status == 0

    # As GECToR reads: one string, no special pieces, and at most five pieces a word.
    encoded = tokenizer(f"$START {SENTENCE}", add_special_tokens=False)
    pieces = {}
    for word, piece in zip(encoded.word_ids(), encoded.input_ids, strict=True):
        pieces.setdefault(word, []).append(piece)
    kept = [own[:5] for own in pieces.values()]
    firsts = np.cumsum([0, *map(len, kept[:-1])])
    with torch.no_grad():
        hidden = encoder(torch.tensor([[piece for own in kept for piece in own]])).last_hidden_state[0, firsts]
        tags, edits = (
            (hidden @ weights[h + "weight"].T + weights[h + "bias"]).softmax(1) for h in (TAG_HEAD, DETECTION_HEAD)
        )

    reading = TstEngine(Ensemble.read(ModelFolder.open("model"))).read(tuple(SENTENCE.split()))
    assert reading.probabilities[:, :2] == pytest.approx(tags[:, :2].numpy(), abs=1e-4)
    assert reading.edit_probability == pytest.approx(float(edits[:, 1].max()), abs=1e-4)
    assert Simplifier(model="model", level="paper", guards=False).simplify(SENTENCE).edits


def test_without_the_special_token_start_is_read_as_a_word(released, tmp_path):
    folder, weights, _, tokenizer = released
    name = ENCODER + "embeddings.word_embeddings.weight"
    torch.save(weights | {name: weights[name][:-1]}, tmp_path / "roberta_0.th")
    _, _, layout = load_gector(tmp_path / "roberta_0.th", Encoder(encoder=str(folder)), len(TAGS))
    assert tokenizer.convert_ids_to_tokens(layout.start) == list("$START")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({TAG_HEAD + "bias": None}, "it lacks tags.bias"),
        ({ENCODER + "encoder.layer.1.output.dense.bias": torch.zeros(16)}, "has no use for encoder.encoder.layer.1"),
        ({TAG_HEAD + "bias": torch.zeros(5002)}, "tags.bias has the shape [5002], not [6]"),
        ({"extra": Payload()}, "not a GECToR checkpoint"),
    ],
)
def test_loading_is_strict_and_runs_no_code(released, plainer, tmp_path, changes, message):
    folder, weights, _, _ = released
    changed = {name: value for name, value in (weights | changes).items() if value is not None}
    assert export(plainer, folder, changed).failed_with(message)
    assert [path.name for path in tmp_path.iterdir()] == ["roberta_1_tst.th"]
