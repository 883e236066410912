"""Another way to a folder whose name a workflow would read as a pattern, or a shell as syntax."""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path

_SYNTAX = re.compile(r"""[{}<>'"`$\\]""")


def plain_path(folder: str, links: str) -> str:
    """`folder` itself if its name is plain, or else a symbolic link to it in `links`."""
    if not _SYNTAX.search(folder):
        return folder.rstrip("/")
    link = Path(links, hashlib.sha256(os.fsencode(folder)).hexdigest()[:12])
    link.parent.mkdir(parents=True, exist_ok=True)
    # A relative link lets the study's folder be moved.
    target = folder if os.path.isabs(folder) else os.path.relpath(folder, link.parent.resolve())
    with suppress(FileExistsError):
        link.symlink_to(target)
    return str(link)
