"""Progress as log records: whole lines for a log, and numbers for a bar."""

import logging
import time
from collections.abc import Iterable, Iterator

SECONDS_BETWEEN_UPDATES, SECONDS_BETWEEN_LINES = 0.5, 10.0
PROGRESS_FILE = "METAPHORLAB_PROGRESS"
"""The environment variable that names a file in which a run keeps its progress, for a page."""


def progress[T](items: Iterable[T], what: str, total: int | None = None) -> Iterator[T]:
    """Yield the items, and say how many are done once the loop has run for a while."""
    started = updated = logged = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if (now := time.monotonic()) - updated > SECONDS_BETWEEN_UPDATES:
            updated, level = now, logging.DEBUG
            if now - logged > SECONDS_BETWEEN_LINES:
                logged, level = now, logging.INFO
            line = f"{what}: {done:,}"
            if total and done <= total:
                line += f" of {total:,}, {_time_left((now - started) * (total - done) / done)}"
            share = done / total if total else None
            logging.getLogger(__name__).log(level, line, extra={"share": share})


def _time_left(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s left"
    return f"{seconds / 60:.0f} min left" if seconds < 5400 else f"{seconds / 3600:.1f} h left"
