"""What surrounds every script: its log, its threads and its message for the user."""

import errno
import inspect
import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from metaphorlab.errors import UserError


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
    note = log.with_suffix(".error")
    note.unlink(missing_ok=True)
    try:
        yield job.params.settings
    except KeyboardInterrupt:
        sys.exit(130)
    except UserError as error:
        note.write_text(str(error), encoding="utf-8")
        sys.exit(1)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        # Straight to the terminal: a full disk has no room for the note.
        sys.exit(f"Error: {os.strerror(error.errno)}. Free some space and run the same command.")


def run(function: Callable[..., None], job: Any, **more: Any) -> None:
    """Call a function whose parameters are named as the rule's inputs, outputs and settings."""
    with running(job) as settings:
        # What the function does not ask for is only there to decide when the rule reruns.
        offered = {**job.input, **job.output, **settings, "threads": job.threads, **more}
        wanted = inspect.signature(function).parameters
        function(**{name: value for name, value in offered.items() if name in wanted})
