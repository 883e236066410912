"""Starting a job as a copy of a process that has the libraries loaded.

Most jobs would spend longer on their imports than on their work. Each still has its own process.
"""

import gc
import multiprocessing
import os
import runpy
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from multiprocessing import connection, forkserver, resource_tracker
from multiprocessing.process import BaseProcess
from types import ModuleType

_PRELOADED = [
    __name__,
    "metaphorlab.execution.job",
    "metaphorlab.config.study",
    "snakemake.iocontainers",
    "pyarrow.dataset",
    "pyarrow.parquet",
    "pandas",
    "sklearn.model_selection",
]
# The libraries read these as they load, so only jobs of one thread can be copies.
_ONE_THREAD = dict.fromkeys(
    (f"{it}_NUM_THREADS" for it in ("OMP", "GOTO", "OPENBLAS", "MKL", "NUMEXPR")), "1"
)
# Otherwise glibc hands each slab's arrays back to the system, which costs a tenth of a scan.
_KEEP_FREED_MEMORY = {"MALLOC_TOP_PAD_": str(2**26), "MALLOC_MMAP_THRESHOLD_": str(2**24)}
_starting = threading.Lock()


@cache
def can_fork() -> bool:
    """The first call starts loading, and does not wait for it."""
    if sys.platform != "linux":  # On a Mac, system libraries may crash in a copy.
        return False
    forkserver.set_forkserver_preload(_PRELOADED)
    try:
        with _as_for_the_original():
            forkserver.ensure_running()
    except OSError:  # It needs a socket in the temporary folder, whose path may be too long.
        return False
    return True


def fork_script(script: str, temporary_folder: str) -> BaseProcess:
    with _as_for_the_original() as environment:
        environment |= {**_ONE_THREAD, "TMPDIR": temporary_folder}
        job = multiprocessing.get_context("forkserver").Process(
            target=_run, args=(script, environment)
        )
        job.start()
    return job


def exit_code(job: BaseProcess) -> int | None:
    """Wait for it. Starting another job also reads ended ones' codes, which can be read once."""
    connection.wait([job.sentinel])
    with _starting:
        job.join()
    return job.exitcode


@contextmanager
def _as_for_the_original() -> Iterator[dict[str, str]]:
    """It must not run our main program again, import a study's files, or die noisily of Ctrl-C.

    This gives the environment as it was before.
    """
    with _starting:
        changes = {**_ONE_THREAD, **_KEEP_FREED_MEMORY, "PYTHONSAFEPATH": "1"}
        main, before = sys.modules["__main__"], dict(os.environ)
        os.environ.update(changes)
        sys.modules["__main__"] = ModuleType("__main__")
        try:
            resource_tracker.ensure_running()  # First, as it unblocks the signal.
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            yield dict(before)
        finally:
            sys.modules["__main__"] = main
            for name in changes:
                os.environ.pop(name)
            os.environ.update({name: before[name] for name in changes.keys() & before})
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


def _run(script: str, environment: dict[str, str]) -> None:
    gc.freeze()  # Searching the libraries for cycles would copy their memory.
    os.environ.update(environment)
    try:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        runpy.run_path(script, run_name="__main__")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
