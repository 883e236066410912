"""Digests of files and of the code behind a script, by which results are known to be stale."""

import hashlib
import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from metaphorlab.atomic import write_text

PACKAGE = Path(__file__).parent
CACHE = ".snakemake/metaphorlab"
_IMPORT = re.compile(r"^\s*from metaphorlab([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
# Settings are tracked by value, and the rest cannot change a result.
_UNTRACKED = {"config", "errors.py", "atomic.py", "progress.py", "__init__.py"}


def file_digest(path: str | Path) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def remembered_digest(path: str | Path) -> str:
    """A large file's digest, computed again only once the file has been written to."""
    facts = os.stat(path)
    state = f"{os.path.abspath(path)!r} {facts.st_size} {facts.st_mtime_ns} {facts.st_ctime_ns}"
    note = Path(CACHE, f"digest-{hashlib.sha256(state.encode()).hexdigest()[:32]}")
    if not note.exists():
        write_text(note, file_digest(path))
    return note.read_text("utf-8")


def files_digest(paths: Iterable[Path]) -> str:
    """Of the files' content and order alone."""
    return hashlib.sha256(b"".join(bytes.fromhex(file_digest(path)) for path in paths)).hexdigest()


@cache
def _imported_by(source: Path) -> frozenset[Path]:
    found = set()
    for module, names in _IMPORT.findall(source.read_text(encoding="utf-8")):
        base = PACKAGE.joinpath(*module.split("."))
        found |= {base.with_suffix(".py"), base / "__init__.py"}
        found |= {base / f"{name}.py" for name in re.findall(r"\w+", names)}
    return frozenset(
        path
        for path in found
        if path.is_file() and path.relative_to(PACKAGE).parts[0] not in _UNTRACKED
    )


def modules_behind(script: Path) -> set[Path]:
    """The package's modules that a script imports, directly or not, at any depth of nesting."""
    seen: set[Path] = set()
    waiting = set(_imported_by(script))
    while waiting:
        seen |= waiting
        waiting = {path for source in waiting for path in _imported_by(source)} - seen
    return seen


@cache
def code_digest(script: Path, assets: Iterable[str] = ()) -> str:
    """Hash a script, its modules and `assets` (globs in the package), by content alone."""
    files = modules_behind(script) | {path for glob in assets for path in PACKAGE.glob(glob)}
    return files_digest([script, *sorted(files)])[:16]
