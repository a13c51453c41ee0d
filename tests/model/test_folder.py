import json
import shutil

import pytest

from plainer import ModelError, Simplifier
from plainer.model.folder import DEFAULT_MODEL, ModelFolder


@pytest.fixture
def model(tmp_path):
    return shutil.copytree(DEFAULT_MODEL, tmp_path / "model")


def edit_manifest(model, **changes):
    path = model / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_a_saved_manifest_reads_back_the_same(model):
    folder = ModelFolder.open(model)
    folder.save()
    assert ModelFolder.open(model) == folder


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (
            lambda m: (m / "verifier.onnx").write_bytes(b"cut short"),
            "verifier.onnx does not match its checksum",
        ),
        (lambda m: (m / "phrases.tsv").unlink(), "cannot read phrases.tsv"),
        (lambda m: (m / "manifest.json").unlink(), "cannot read manifest.json"),
        (lambda m: (m / "manifest.json").write_text("{"), "manifest.json is not valid"),
        (lambda m: (m / "manifest.json").write_text("[]"), "manifest.json is not valid"),
        (
            lambda m: edit_manifest(m, levels={"standard": {"thresholds": {"swap": "high"}}}),
            "must be numbers",
        ),
        (lambda m: edit_manifest(m, settings={}), "has no setting"),
        (lambda m: edit_manifest(m, checksums={}), "does not list"),
        (lambda m: edit_manifest(m, format_version=99), "format version 99"),
        (lambda m: edit_manifest(m, engine="future"), "unknown engine"),
        (shutil.rmtree, "no model folder"),
    ],
)
def test_a_damaged_folder_names_the_cause(model, damage, message):
    damage(model)
    with pytest.raises(ModelError, match=message):
        Simplifier(model=model)
