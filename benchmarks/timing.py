"""What the speed benchmarks share: their inputs, a stopwatch and a study to run."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import yaml

from metaphorlab.fingerprint import BUNDLE

THREADS = 2
EXAMPLE = BUNDLE / "resources" / "example"
VERBS = pd.read_csv(EXAMPLE / "phrases.tsv", sep="\t")["target"].unique().tolist()
Figures = Iterator[tuple[str, float, float]]
"""What was measured, the figure that it is set against, and ours."""


class Bench(NamedTuple):
    data: Path
    work: Path
    glove_python: Path
    release: Path

    def files(self, language: str) -> list[Path]:
        name = {"el": "greek-books", "en": "english-wikipedia"}[language]
        return sorted((self.data / "corpora" / name).iterdir())

    def phrases(self, language: str) -> Path:
        return self.data / "phrases" / {"el": "oyxoy-verbs.tsv", "en": "trofi.tsv"}[language]


def seconds(function: Callable[..., Any], *arguments: Any) -> float:
    started = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - started


class TimedStudy:
    """`source` is a checkout to run in place of this one."""

    def __init__(self, folder: Path, source: Path | None = None, **config: Any) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.config, self.results = folder, config, folder / "results"
        self._environment = {**os.environ, "PYTHONPATH": str(source / "src")} if source else None

    def command(self, *arguments: str) -> float:
        program = sys.executable, "-m", "metaphorlab", *arguments
        started = time.perf_counter()
        done = subprocess.run(
            program, cwd=self.folder, env=self._environment, capture_output=True, text=True
        )
        if done.returncode:
            raise SystemExit(done.stderr[-3000:])
        return time.perf_counter() - started

    def run(self, *targets: str, **changes: Any) -> float:
        self.config |= changes
        (self.folder / "config.yaml").write_text(yaml.safe_dump(self.config), "utf-8")
        return self.command("run", *targets, f"-c{THREADS}")

    def accuracies(self) -> pd.Series:
        """The detector's, by method and split."""
        summary = pd.read_csv(self.results / "summary.tsv", sep="\t")
        return summary.query("embedding == 'combined'").set_index(["method", "split"])["accuracy"]

    def jobs(self, *patterns: str) -> pd.DataFrame:
        """Snakemake's measurements of the jobs whose names match."""
        files = (
            file for each in patterns for file in (self.results / "benchmarks").glob(f"{each}.tsv")
        )
        return pd.concat(pd.read_csv(file, sep="\t") for file in files)

    def job_seconds(self, *patterns: str) -> float:
        return self.jobs(*patterns)["s"].sum()
