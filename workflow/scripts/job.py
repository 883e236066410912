"""What surrounds every script: its log, its threads and its message for the user."""

import errno
import logging
import os
import sys
from collections.abc import Iterator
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
