"""`metaphorlab run`: Snakemake, on the packaged workflow."""

import gc
import re
import sys
from argparse import Namespace
from pathlib import Path

from metaphorlab.execution.forking import can_fork
from metaphorlab.fingerprint import BUNDLE

_SETS_CORES = re.compile(r"-[a-zA-Z]*[cj]\d*$|-[cj]all$|--(cores|jobs|profile|executor)\b")


def execute(arguments: Namespace) -> None:
    can_fork()  # The jobs' libraries then load while Snakemake does.
    gc.set_threshold(100_000)
    from metaphorlab.execution.engine import run_snakemake

    flags = [part for flag in arguments.snakemake for part in _separate(flag)]
    for at, flag in enumerate(flags[:-1]):
        ours = BUNDLE / "profiles" / flags[at + 1]
        if flag == "--profile" and ours.is_dir() and not Path(flags[at + 1]).exists():
            flags[at + 1] = str(ours)
    cores = [] if any(map(_SETS_CORES.match, flags)) else ["--cores=all"]
    sys.exit(run_snakemake([f"--snakefile={BUNDLE / 'Snakefile'}", *cores, *flags]))


def _separate(flag: str) -> list[str]:
    return flag.split("=", 1) if flag.startswith("--profile=") else [flag]
