"""One job's process: it calls the step's function, and leaves notes for the run's terminal.

The job may be on another machine, so the notes are files: its progress and its error in the run's
ticket, and what it has to tell the user beside its log.
"""

import gc
import hashlib
import inspect
import json
import logging
import os
import platform
import sys
from contextlib import suppress
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import Any

# Before pyarrow, which would load the system's C++ library: too old for conda's SciPy.
import numpy  # noqa: F401

from metaphorlab.atomic import write_json
from metaphorlab.errors import DISK_FULL, UserError, tells_of_full_disk
from metaphorlab.execution.locking import join_run, watch
from metaphorlab.fingerprint import CACHE

QUIET = "METAPHORLAB_QUIET"
"""The environment variable that keeps a job's output off the terminal."""
_CPU_FACTS = ("model name", "flags", "Features", "CPU part")


class _Notes(logging.Handler):
    def __init__(self, ticket: Path | None, name: str) -> None:
        super().__init__()
        self._ticket, self._job = ticket, name
        self.warnings: list[str] = []
        if ticket:
            (ticket / f"{name}.error").unlink(missing_ok=True)  # An earlier attempt's.

    def emit(self, record: logging.LogRecord) -> None:
        if hasattr(record, "share"):
            self.leave("progress", json.dumps([record.share, record.getMessage()]))
        elif record.levelno == logging.WARNING:
            self.warnings.append(record.getMessage())

    def leave(self, kind: str, text: str) -> None:
        # A full disk takes an empty file at most, so that is what an empty error means.
        if self._ticket:
            with suppress(OSError):
                (self._ticket / f"{self._job}.{kind}").write_text(text, "utf-8", "backslashreplace")


def run_job(job: Any) -> None:
    """`job` is the `snakemake` object of a script."""
    gc.set_threshold(100_000)  # By default, much of a short job goes on searching for cycles.
    omit_needless_tracebacks()
    if ticket := join_run():
        watch(ticket)
    log, call = Path(job.log.lines), job.params.call
    choose_numba_cache(call["code"])
    notes = _Notes(ticket, log.stem)
    logger = logging.getLogger("metaphorlab")
    try:
        _start_logging(logger, log, notes)
        arguments = {**job.input, **job.output, **call["settings"]}
        offered = {**job.wildcards, "threads": job.threads, "memory_mb": job.resources.mem_mb}
        module, _, name = call["function"].rpartition(".")
        function = getattr(import_module(f"metaphorlab.{module}"), name)
        asked = offered.keys() & inspect.signature(function).parameters.keys()
        finding = function(**arguments, **{name: offered[name] for name in asked})
        write_json(job.log.said, {"warnings": notes.warnings, "finding": finding})
    except Exception as error:
        if isinstance(error, UserError) or tells_of_full_disk(error):
            message = str(error) if isinstance(error, UserError) else DISK_FULL
            logger.error(message)
        else:
            message = f"the step {job.rule} failed ({error!r}). The details are in {log}."
            logger.exception("The job failed.")
        notes.leave("error", message)
        sys.exit(1 if ticket else f"Error: {message}")


def _start_logging(logger: logging.Logger, log: Path, notes: _Notes) -> None:
    file = log.open("a", encoding="utf-8", errors="backslashreplace")
    handlers: list[logging.Handler] = [logging.StreamHandler(file)]
    if QUIET in os.environ:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    else:
        handlers.append(logging.StreamHandler())
        handlers[-1].setFormatter(logging.Formatter(f"[{log.stem}] %(message)s"))
        # Warnings and messages for the user come once, at the run's end.
        handlers[-1].addFilter(lambda it: it.levelno == logging.INFO or bool(it.exc_info))
    for handler in handlers:
        handler.setLevel(logging.INFO)
    logger.handlers, logger.propagate = [*handlers, notes], False
    logger.setLevel(logging.DEBUG)


def omit_needless_tracebacks() -> None:
    """Those for Ctrl-C, and for each line of a log on a full disk."""

    def report(kind: type[BaseException], *details: Any) -> None:
        if kind is not KeyboardInterrupt:
            sys.__excepthook__(kind, *details)

    sys.excepthook = report
    logging.raiseExceptions = False


def choose_numba_cache(code: str, cpuinfo: str = "/proc/cpuinfo") -> None:
    """Keep compiled code outside the installation, apart for each kind of CPU and version of code.

    Numba misses an edit to a function in another file, and two nodes that compile at once can take
    the same file. Call this before numba is imported.
    """
    facts = [platform.machine(), code]
    with suppress(OSError), open(cpuinfo, encoding="utf-8") as lines:
        facts += [line for line in takewhile(str.strip, lines) if line.startswith(_CPU_FACTS)]
    kind = hashlib.sha256("".join(facts).encode()).hexdigest()[:12]
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    places = os.environ.get("NUMBA_CACHE_DIR"), f"{user_cache}/metaphorlab/numba", f"{CACHE}/numba"
    for place in filter(None, places):
        with suppress(OSError):
            os.makedirs(place, exist_ok=True)
        if os.path.isdir(place) and os.access(place, os.W_OK):
            os.environ["NUMBA_CACHE_DIR"] = os.path.abspath(f"{place}/{kind}")
            return
