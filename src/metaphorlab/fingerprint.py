"""A digest of the code behind a script, so that its results go stale when that code changes."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent
_IMPORT = re.compile(r"^\s*from metaphorlab([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
# Settings are tracked by value, and the rest cannot change a result.
_UNTRACKED = {"config", "errors.py", "atomic.py", "progress.py", "__init__.py"}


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
    digest = hashlib.sha256()
    for path in [script, *sorted(files)]:
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:16]
