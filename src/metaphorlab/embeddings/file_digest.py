"""A digest of a large file's content, computed again only once the file has been written to."""

import hashlib
import os
from pathlib import Path

from metaphorlab.atomic import write_text
from metaphorlab.corpus.sources import CACHE


def file_digest(path: str | Path) -> str:
    facts = os.stat(path)
    state = f"{os.path.abspath(path)!r} {facts.st_size} {facts.st_mtime_ns} {facts.st_ctime_ns}"
    note = Path(CACHE, f"vectors-{hashlib.sha256(state.encode()).hexdigest()[:32]}")
    if not note.exists():
        with open(path, "rb") as file:
            write_text(note, hashlib.file_digest(file, "sha256").hexdigest())
    return note.read_text("utf-8")
