"""Where numba keeps compiled code: outside the installation, and apart for each kind of CPU.

Numba tells CPUs apart within one cache, but two nodes that compile at once can take the same file.
"""

import hashlib
import os
import platform
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

_CPU_FACTS = ("model name", "flags", "Features", "CPU part")


def choose_cache(fallback: str, cpuinfo: str = "/proc/cpuinfo") -> None:
    """Call this before numba is imported. `fallback` serves where the home folder is read-only."""
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    places = [os.environ.get("NUMBA_CACHE_DIR"), f"{user_cache}/metaphorlab/numba", fallback]
    for place in filter(None, places):
        folder = Path(place, _cpu_kind(cpuinfo)).absolute()
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            os.environ["NUMBA_CACHE_DIR"] = str(folder)
            return


def _cpu_kind(cpuinfo: str) -> str:
    facts = [platform.machine()]
    with suppress(OSError), open(cpuinfo, encoding="utf-8") as lines:
        facts += [line for line in takewhile(str.strip, lines) if line.startswith(_CPU_FACTS)]
    return hashlib.sha256("".join(facts).encode()).hexdigest()[:12]
