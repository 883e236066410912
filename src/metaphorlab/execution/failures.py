"""A failed job's message for the user. The job may be on another machine, so it leaves a note."""

import errno
import logging
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)
DISK_FULL = (
    "the disk is full, or your quota on it. Free some space and run the same command again: "
    "finished steps are kept."
)


def omit_needless_tracebacks() -> None:
    """Those for Ctrl-C, and for each line of a log on a full disk."""

    def report(kind: type[BaseException], *details: Any) -> None:
        if kind is not KeyboardInterrupt:
            sys.__excepthook__(kind, *details)

    sys.excepthook = report
    logging.raiseExceptions = False


def tells_of_full_disk(error: object) -> bool:
    """By its words, as the error may have been wrapped in another or be a line of a log."""
    return any(cause in str(error) for cause in [*map(os.strerror, _NO_ROOM), "disk is full"])


def leave_note(path: Path, message: str) -> None:
    # A full disk takes an empty file at most, so that is what an empty note means.
    with suppress(OSError):
        path.write_text(message, encoding="utf-8", errors="backslashreplace")


def read_notes(folder: Path) -> set[str]:
    return {note.read_text("utf-8", "replace") or DISK_FULL for note in folder.glob("*.error")}
