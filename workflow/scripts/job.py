"""What surrounds every script: its place in the run, its log and its message for the user."""

import gc
import inspect
import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from metaphorlab.errors import UserError
from metaphorlab.execution.failures import (
    DISK_FULL,
    leave_note,
    omit_needless_tracebacks,
    tells_of_full_disk,
)
from metaphorlab.execution.locking import join_run, watch
from metaphorlab.execution.numba_cache import choose_cache
from metaphorlab.fingerprint import CACHE

# Scripts import this module first, so all of this precedes their slow imports.
gc.set_threshold(100_000)  # By default, much of a short job goes on searching for cycles.
omit_needless_tracebacks()
choose_cache(fallback=f"{CACHE}/numba")
if TICKET := join_run():
    watch(TICKET)


@contextmanager
def running(job: Any) -> Iterator[dict[str, Any]]:
    """Run a rule's work, and yield the rule's settings."""
    log = Path(job.log[0])
    logger = logging.getLogger("metaphorlab")
    logger.setLevel(logging.INFO)
    logger.addHandler(logging.FileHandler(log, "w", encoding="utf-8"))
    terminal = logging.StreamHandler()
    terminal.setFormatter(logging.Formatter(f"[{log.stem}] %(message)s"))
    logger.addHandler(terminal)
    logger.propagate = False
    note = TICKET and TICKET / f"{job.rule}-{log.stem}.error"
    if note:
        note.unlink(missing_ok=True)  # An earlier attempt's.
    try:
        yield job.params.settings
    except Exception as error:
        logger.removeHandler(terminal)
        if not isinstance(error, UserError) and not tells_of_full_disk(error):
            logger.exception("The job failed.")
            raise
        message = str(error) if isinstance(error, UserError) else DISK_FULL
        logger.error(message)
        if not note:
            sys.exit(f"Error: {message}")
        leave_note(note, message)
        sys.exit(1)


def run(function: Callable[..., None], job: Any) -> None:
    """Call a function whose parameters are named as the rule's inputs, outputs and settings."""
    with running(job) as settings:
        # What the function does not ask for is only there to decide when the rule reruns.
        offered = {**job.input, **job.output, **settings, "threads": job.threads}
        wanted = inspect.signature(function).parameters
        function(**{name: value for name, value in offered.items() if name in wanted})
