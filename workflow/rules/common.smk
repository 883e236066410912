# The validated study, and what every rule uses to name its files and track its settings.

import json
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from metaphorlab.config.study import parse_study
from metaphorlab.errors import UserError
from metaphorlab.execution.failures import DISK_FULL, tells_of_full_disk
from metaphorlab.fingerprint import CACHE, code_digest
from metaphorlab.execution.plain_paths import plain_path

SCRIPTS = Path(workflow.basedir) / "workflow" / "scripts"
STARTED = time.time()


@contextmanager
def user_errors():
    """End a check made before any job with its message alone."""
    try:
        yield
    except (UserError, OSError) as error:
        print(f"Error: {DISK_FULL if tells_of_full_disk(error) else error}", file=sys.stderr)
        raise SystemExit(1) from None


with user_errors():
    study = parse_study(config)
    RESULTS = plain_path(study.results, f"{CACHE}/results")


def result(name):
    """The path of an output, which may hold wildcards."""
    return f"{RESULTS}/{name}"


def tracked(script, assets=(), **settings):
    """A rule's one param: its settings and a digest of its code, as a plain, key-sorted dict.

    Snakemake compares params as an unnamed set of values and ignores imported code.
    """
    settings["code"] = code_digest(SCRIPTS / f"{script}.py", tuple(assets))
    return json.loads(
        json.dumps(settings, sort_keys=True, default=lambda model: model.model_dump(mode="json"))
    )


def installed_environment(wildcards):
    """A rule's `conda`: none of its own, even under `--sdm conda`.

    Its code is tracked by the digest of the package that Snakemake imported, so it must run in that
    same installation, which pip or environment.yml made.
    """
    return None


def numeric_threads(wanted):
    """Linear algebra rounds differently on different numbers of threads."""
    return 1 if study.reproducible else min(wanted, 16)
