"""Digests of files and of the code behind a step, by which results are known to be stale."""

import ast
import hashlib
import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from metaphorlab.atomic import write_text

PACKAGE = Path(__file__).parent
# A wheel carries the workflow and the example in the package; a checkout has them at its top.
BUNDLE = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]
CACHE = ".snakemake/metaphorlab"
# Settings are tracked by value, and the rest cannot change a result.
_UNTRACKED = {"config", "errors.py", "atomic.py", "progress.py", "fingerprint.py", "__init__.py"}
_QUICKER_TO_READ_BYTES = 2**20


def value_digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def remembered(name: str, key: object, compute: Callable[[], Any]) -> Any:
    """What `compute` gives, as plain data, kept between runs for as long as `key` is the same."""
    if (value := recall(name, key)) is None:
        remember(name, key, value := compute())
    return value


def recall(name: str, key: object) -> Any:
    """None, unless what was last remembered under this name has this key."""
    with suppress(OSError, ValueError, KeyError):
        return json.loads(_note(name).read_bytes())[value_digest(key)]


def remember(name: str, key: object, value: object) -> None:
    with suppress(OSError):  # A cache that cannot be written costs only time.
        write_text(_note(name), json.dumps({value_digest(key): value}))


def _note(name: str) -> Path:
    return Path(CACHE, "remembered", value_digest(name)[:32])


def file_digest(path: str | Path) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def file_state(path: str | Path) -> tuple[int, int, int]:
    """Changes whenever the file is written to, even if its content or date is then put back."""
    facts = os.stat(path)
    return facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns


def content_digest(path: str | Path) -> str:
    """Of a file or a folder. A large file is read again only once it has been written to."""
    if os.path.isdir(path):
        return value_digest({each.name: content_digest(each) for each in Path(path).glob("[!.]*")})
    if (state := file_state(path))[0] < _QUICKER_TO_READ_BYTES:
        return file_digest(path)
    return str(remembered(os.path.abspath(path), state, lambda: file_digest(path)))


class Snapshot(NamedTuple):
    """Some of the user's files, as they were when the run was planned."""

    digest: str
    state: str
    """A digest of each one's `file_state`."""
    paths: Callable[[], Iterable[str | Path]]

    @classmethod
    def of(cls, paths: Iterable[str | Path]) -> "Snapshot":
        files = list(paths)
        state = value_digest(list(map(file_state, files)))
        return cls(value_digest(list(map(content_digest, files))), state, lambda: files)

    def still_holds(self) -> bool:
        with suppress(OSError):
            return self.state == value_digest(list(map(file_state, self.paths())))
        return False


def module_path(name: str) -> Path:
    """From a name within the package, such as `corpus.tokenizing`."""
    return PACKAGE.joinpath(*name.split(".")).with_suffix(".py")


def modules_behind(source: Path) -> set[Path]:
    """The file and the package's modules that it imports, directly or not, even in a function."""
    seen: set[Path] = set()
    waiting = {source}
    while waiting:
        seen |= waiting
        waiting = {path for each in waiting for path in _module(each)[1]} - seen
    return seen


@cache
def code_digest(source: Path, assets: Iterable[str] = ()) -> str:
    """Of a module, those behind it and `assets` (globs in the package). Comments do not count."""
    code = sorted(_module(path)[0] for path in modules_behind(source))
    data = sorted(path for glob in assets for path in PACKAGE.glob(glob))
    return value_digest([code, list(map(content_digest, data))])[:16]


@cache
def _module(source: Path) -> tuple[str, set[Path]]:
    """A digest of what the code does, and the modules that it imports."""
    digest, names = _parsed_package().get(str(source)) or _parse(source)
    bases = [PACKAGE.joinpath(*name.split(".")[1:]) for name in names]
    return digest, {
        path
        for base in bases
        for path in (base.with_suffix(".py"), base / "__init__.py")
        if path.is_file() and path.relative_to(PACKAGE).parts[0] not in _UNTRACKED
    }


@cache
def _parsed_package() -> dict[str, Any]:
    states = {str(path): file_state(path) for path in PACKAGE.rglob("*.py")}
    return dict(remembered("code", states, lambda: {it: _parse(Path(it)) for it in states}))


def _parse(source: Path) -> tuple[str, list[str]]:
    tree, imported = ast.parse(source.read_bytes()), []
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("metaphorlab"):
            imported += [str(node.module), *(f"{node.module}.{each.name}" for each in node.names)]
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = [each for each in body if not _is_docstring(each)]
    return value_digest(ast.unparse(tree)), imported


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
