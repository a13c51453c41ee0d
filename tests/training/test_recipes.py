import re

import pytest
from support import ROOT

from plainer.training.nts.recipe import NtsRecipe
from plainer.training.recipe import read_recipe_as
from plainer.training.tst.recipe import TstRecipe


@pytest.mark.parametrize("path", sorted((ROOT / "recipes").glob("*-*.toml")), ids=lambda path: path.name)
def test_the_published_recipes_are_valid(path, tmp_path, monkeypatch):
    monkeypatch.setenv("PLAINER_DATA", str(tmp_path))
    for key, name in re.findall(r'(\w+) = \[?"\$PLAINER_DATA/([^"]+)"', path.read_text()):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).mkdir() if key == "documents" else (tmp_path / name).touch()
    recipe = read_recipe_as(TstRecipe if path.name.startswith("tst") else NtsRecipe, path)
    assert {"light", "standard", "bold"} <= set(recipe.all_levels())
