"""Writing files so that a reader sees all of one or none of it."""

import errno
import json
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

WRITER = "METAPHORLAB_WRITER"
"""The environment variable that signs unfinished files, so that a killed run's can be found."""
_LEAST_FREE_BYTES = 2**16


@contextmanager
def atomic(path: str | Path) -> Iterator[Path]:
    """Yield a hidden path to write a file or folder at; it becomes `path` if all goes well."""
    final = Path(path)
    final.parent.mkdir(parents=True, exist_ok=True)
    # The suffix stays, as writers choose their format by it.
    prefix = partial_prefix(os.environ.get(WRITER, ""))
    partial = final.with_name(f"{prefix}{uuid.uuid4().hex[:12]}{final.suffix}")
    try:
        yield partial
        _flush(partial)
        if partial.is_dir() and final.is_dir():
            shutil.rmtree(final)
        os.replace(partial, final)
    except Exception as error:
        # Each library has its own error for a full disk, and discarding the file hides the cause.
        if is_full(final.parent):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(final)) from error
        raise
    finally:
        discard(partial)


def write_text(path: str | Path, text: str) -> None:
    with atomic(path) as partial:
        partial.write_text(text, encoding="utf-8")


def write_json(path: str | Path, content: object) -> None:
    write_text(path, json.dumps(content, indent=1, ensure_ascii=False) + "\n")


def partial_prefix(writer: str) -> str:
    return f".partial-{writer}-"


def is_full(folder: str | Path) -> bool:
    try:
        usage = shutil.disk_usage(folder)
    except OSError:
        return False
    # Some network file systems report no sizes at all.
    return usage.total > 0 and usage.free < _LEAST_FREE_BYTES


def discard(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _flush(path: Path) -> None:
    """Otherwise a power cut could leave the final name with nothing in it."""
    for file in filter(Path.is_file, [path, *path.rglob("*")]):
        with file.open("rb") as written:
            os.fsync(written.fileno())
