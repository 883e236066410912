"""Writing files so that a reader sees all of one or none of it."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def atomic(path: str | Path) -> Iterator[Path]:
    """Yield a hidden path to write a file or folder at; it becomes `path` if all goes well."""
    final = Path(path)
    final.parent.mkdir(parents=True, exist_ok=True)
    # The suffix stays, as writers choose their format by it.
    partial = final.with_name(f".partial-{uuid.uuid4().hex[:12]}{final.suffix}")
    try:
        yield partial
        if partial.is_dir() and final.is_dir():
            shutil.rmtree(final)
        os.replace(partial, final)
    finally:
        if partial.is_dir():
            shutil.rmtree(partial)
        else:
            partial.unlink(missing_ok=True)


def write_text(path: str | Path, text: str) -> None:
    with atomic(path) as partial:
        partial.write_text(text, encoding="utf-8")
