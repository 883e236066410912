"""`metaphorlab run`: Snakemake, on the packaged workflow."""

import os
import re
import sys
from argparse import Namespace
from pathlib import Path

from metaphorlab.cli.bundle import BUNDLE
from metaphorlab.config.files import read_config

_SETS_CORES = re.compile(r"-[a-zA-Z]*[cj]\d*$|-[cj]all$|--(cores|jobs|profile|executor)\b")
_SETS_CONFIG = re.compile(r"-d|--(configfiles?|directory)\b")


def execute(arguments: Namespace) -> None:
    flags = [part for flag in arguments.snakemake for part in _separate(flag)]
    if not any(map(_SETS_CONFIG.match, flags)):
        read_config("config.yaml")  # Snakemake's own message would not name the line
    for at, flag in enumerate(flags[:-1]):
        ours = BUNDLE / "profiles" / flags[at + 1]
        if flag == "--profile" and ours.is_dir() and not Path(flags[at + 1]).exists():
            flags[at + 1] = str(ours)
    cores = [] if any(map(_SETS_CORES.match, flags)) else ["--cores=all"]
    snakefile = f"--snakefile={BUNDLE / 'Snakefile'}"
    # In this process's place, so that signals and the exit code are Snakemake's.
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", snakefile, *cores, *flags])


def _separate(flag: str) -> list[str]:
    return flag.split("=", 1) if flag.startswith("--profile=") else [flag]
