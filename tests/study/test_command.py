import pytest
import yaml

from metaphorlab.config.reference import reference
from metaphorlab.config.study import METHODS, parse_study
from metaphorlab.features.methods import CONTEXTUAL, STATIC
from studies import ROOT, command


def test_init_writes_a_study_that_check_understands_and_never_overwrites(tmp_path):
    folder = tmp_path / "η μελέτη"
    assert command("init", folder).returncode == 0
    assert "480 labelled (240 metaphorical)" in command("check", folder=folder).stdout
    assert "train_glove" in command("run", "--dry-run", folder=folder).stdout
    (folder / "config.yaml").write_text("mine")
    assert command("init", folder).returncode == 1
    assert (folder / "config.yaml").read_text() == "mine"


@pytest.mark.parametrize(
    ("config", "message"),
    [
        (None, "there is no config.yaml here"),
        (b"language: el\ncorpus: *.txt\n", "config.yaml, line 2"),
        (b"phrases: a.tsv\nphrases: b.tsv\n", "'phrases' is given twice"),
        ("corpus: κείμενα".encode("cp1253"), "Save it as UTF-8"),
    ],
)
@pytest.mark.parametrize("subcommand", ["check", "run"])
def test_a_config_that_cannot_be_read(tmp_path, subcommand, config, message):
    if config:
        (tmp_path / "config.yaml").write_bytes(config)
    done = command(subcommand, folder=tmp_path)
    assert done.returncode == 1 and message in done.stderr and "Traceback" not in done.stderr


def test_usage_errors_exit_with_2():
    assert command().returncode == command("check", "--nonsense").returncode == 2
    assert "predict" in command("--help").stdout


def test_the_config_knows_every_method():
    assert set(METHODS) == {*STATIC, *CONTEXTUAL}


def test_the_ready_studies_are_valid():
    studies = {
        p.stem: parse_study(yaml.safe_load(p.read_bytes())) for p in ROOT.glob("studies/*.yaml")
    }
    assert set(studies) == {"greek", "greek-sweep", "english"}
    assert studies["greek-sweep"].embeddings[0].dimensions == list(range(50, 501, 50))


def test_the_config_reference_is_current():
    assert (ROOT / "docs" / "config.md").read_text("utf-8") == reference()
