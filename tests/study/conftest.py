import shutil

import pytest

from studies import EXAMPLE, SMALL_STUDY, snakemake, write_config


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """The example, run once with small vectors. Tests must not change it."""
    folder = tmp_path_factory.mktemp("study")
    shutil.copytree(EXAMPLE, folder, dirs_exist_ok=True)
    with (folder / "phrases.tsv").open("a", encoding="utf-8") as table:
        table.write("=1+1 <script>window.ran=1</script> έκοψε το ψωμί\tκόβω\t\tmetaphorical\n")
        table.write("qqq zzz\tκόβω\t\tliteral\n")
    write_config(folder, **SMALL_STUDY)
    snakemake(folder)
    return folder


@pytest.fixture
def study(finished, tmp_path):
    """A copy of that study, to change."""
    return shutil.copytree(finished, tmp_path / "study")
