"""The package as users get it: from a wheel, a git URL and conda, away from the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from studies import ROOT

pytestmark = pytest.mark.system


def run(*arguments, cwd=None):
    clean = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(arguments, cwd=cwd, env=clean, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder / "dist", ROOT)
    return next((folder / "dist").glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_example_from_an_install(tmp_path, source):
    venv.create(tmp_path / "venv", with_pip=True)
    tools, study = tmp_path / "venv" / "bin", tmp_path / "study"
    if source is wheel:
        # This one starts from nothing, so it shows that the declared dependencies are enough.
        run(tools / "pip", "install", source(tmp_path))
    else:
        packages = run(tools / "python", "-c", "import site; print(site.getsitepackages()[0])")
        run(tools / "pip", "install", "--no-deps", source(tmp_path))
        Path(packages.strip(), "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    assert str(tmp_path) in run(
        tools / "python", "-c", "import metaphorlab as m; print(m)", cwd=tmp_path
    )
    run(tools / "metaphorlab", "init", study)
    assert "report.html" in run(
        tools / "metaphorlab", "run", "all", "scan", "candidates", cwd=study
    )
    assert "model-labelled" in (study / "results" / "report.html").read_text("utf-8")
    assert (study / "results" / "scan" / "concordance.html").exists()
    assert len(list((study / "annotation").glob("*.xlsx"))) == 1
    # Snakemake does not declare all that its own report needs.
    assert "Report created" in run(tools / "metaphorlab", "run", "--report", "r.html", cwd=study)
    assert "έκοψε" in run(
        tools / "metaphorlab", "predict", "results/detector", "Τα έκοψε.", cwd=study
    )
    shutil.rmtree(tmp_path / "venv")


@pytest.mark.skipif(shutil.which("conda") is None, reason="needs conda")
def test_the_example_in_the_conda_environment_with_its_newer_python(tmp_path):
    run("conda", "env", "create", "-q", "-f", "environment.yml", "-p", tmp_path / "env", cwd=ROOT)
    command = tmp_path / "env" / "bin" / "metaphorlab"
    run(command, "init", tmp_path / "study")
    assert "concordance.html" in run(command, "run", "all", "scan", cwd=tmp_path / "study")
    shutil.rmtree(tmp_path / "env")
