"""The files that a path or a pattern stands for. It runs before every job list, so it is lean."""

import glob
import os
import stat
from collections.abc import Collection, Iterator

from metaphorlab.errors import UserError
from metaphorlab.results_folder import holds_results

Listed = tuple[str, int, int, int]
"""Path, size, mtime and ctime. The size is NOT_A_FILE for a broken link, a pipe or a device."""
NOT_A_FILE = -1


def list_files(place: str, avoided: Collection[str]) -> list[Listed]:
    """The files at `place`, sorted. Folders whose real path is in `avoided` are not entered."""
    path = os.path.normpath(place)
    found: list[Listed] = []
    try:
        for match in [path] if os.path.exists(path) else _matches(path, avoided):
            if os.path.isdir(match):
                _walk(match, avoided, (os.path.realpath(match),), found)
            else:
                found.append(_listed(match))
    except PermissionError as error:
        raise UserError(f"{error.filename} cannot be read. Change its permissions.") from None
    if not found and not os.path.exists(path):
        raise UserError(
            f"no corpus file or folder matches '{place}'. Check the spelling; "
            f"paths start from the working directory, {os.getcwd()}."
        )
    return [entry for _, entry in sorted({entry[0]: entry for entry in found}.items())]


def _matches(pattern: str, avoided: Collection[str]) -> Iterator[str]:
    # Brackets are as likely to be part of a name as of a pattern.
    literal_brackets = pattern.replace("[", "[[]")
    matches = glob.glob(literal_brackets, recursive=True) or glob.glob(pattern, recursive=True)
    named = os.path.realpath(os.path.dirname(pattern.split("*")[0])) + os.sep
    unwanted = tuple(path + os.sep for path in avoided if not named.startswith(path + os.sep))
    real_folders = {
        folder: os.path.realpath(folder) for folder in set(map(os.path.dirname, matches))
    }
    for match in matches:
        folder, name = os.path.split(match)
        if not os.path.join(real_folders[folder], name, "").startswith(unwanted):
            yield match


def _walk(
    folder: str, avoided: Collection[str], above: tuple[str, ...], found: list[Listed]
) -> None:
    prefix = "" if folder == "." else os.path.join(folder, "")
    subfolders = []
    # With a descriptor, the system need not follow the whole path again for each file.
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with os.scandir(descriptor) as entries:
            for entry in entries:
                if entry.is_file():
                    s = entry.stat()
                    found.append((prefix + entry.name, s.st_size, s.st_mtime_ns, s.st_ctime_ns))
                elif not entry.is_dir():
                    found.append((prefix + entry.name, NOT_A_FILE, 0, 0))
                elif not entry.name.startswith(".") and entry.name != "__pycache__":
                    subfolders.append(prefix + entry.name)
    finally:
        os.close(descriptor)
    for path in subfolders:
        real = os.path.realpath(path)
        if real not in avoided and real not in above and not _is_generated(path):
            _walk(path, avoided, (*above, real), found)


def _is_generated(folder: str) -> bool:
    """Whether this is another study's results, a saved detector or a Python environment."""
    marks = (os.path.join(folder, mark) for mark in ("detector.json", "pyvenv.cfg"))
    return holds_results(folder) or any(map(os.path.exists, marks))


def _listed(path: str) -> Listed:
    if os.path.exists(path) and stat.S_ISREG((s := os.stat(path)).st_mode):
        return (path, s.st_size, s.st_mtime_ns, s.st_ctime_ns)
    return (path, NOT_A_FILE, 0, 0)
