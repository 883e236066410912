"""The rules of docs/development.md that a program can check."""

import re

from metaphorlab.fingerprint import PACKAGE
from studies import ROOT

GUIDE = (ROOT / "docs" / "development.md").read_text("utf-8")
LAYERS = re.findall(r"^  (\w+)/ ", GUIDE, re.MULTILINE)


def sources(layer):
    return {path: path.read_text("utf-8") for path in (PACKAGE / layer).rglob("*.py")}


def test_the_guide_lists_every_subpackage():
    assert set(LAYERS) == {path.parent.name for path in PACKAGE.glob("*/__init__.py")}


def test_imports_point_up_the_list():
    for place, layer in enumerate(LAYERS):
        for path, code in sources(layer).items():
            imported = set(re.findall(r"from metaphorlab\.(\w+)", code))
            assert not imported.intersection(LAYERS[place + 1 :]), path


def test_every_import_is_one_that_the_code_digest_follows():
    unfollowed = re.compile(r"^\s*(import (metaphorlab|snakemake)|from (\.|snakemake))", re.M)
    assert [path for path, code in sources(".").items() if unfollowed.search(code)] == []
