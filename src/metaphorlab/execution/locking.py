"""One run at a time on a results folder, and no job that outlives its run's turn.

The locks are the operating system's, so they end with their process, however it dies. In
`results/.lock`, a run holds `run` alone and its jobs share `jobs`. A folder `run-ID` there is the
run's ticket: the next run withdraws it, and jobs that were left behind, on any machine, then stop.
"""

import fcntl
import os
import sys
import threading
import time
import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote

from metaphorlab.atomic import WRITER, discard, partial_prefix
from metaphorlab.errors import UserError

TICKET = "METAPHORLAB_TICKET"
"""The environment variable that gives a job its run's ticket, quoted to pass through any shell."""
SECONDS_BETWEEN_CHECKS = 0.5


class Run:
    """Holds `results` until this process ends. `others` are more folders that jobs write in."""

    def __init__(self, results: str, others: Iterable[str] = ()) -> None:
        self._written = [results, *others]
        self._locks = Path(results, ".lock").resolve()
        self._locks.mkdir(parents=True, exist_ok=True)
        self._held = _open(self._locks / "run")
        try:
            fcntl.flock(self._held, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UserError(
                f"another run is using '{results}'. Wait for it to end, stop it, or give this "
                "study another `results`."
            ) from None
        except OSError:
            print(f"'{results}' cannot be locked here: start one run at a time.", file=sys.stderr)
        for earlier in self._locks.glob("run-*"):
            earlier.rename(earlier.with_name(earlier.name.replace("run-", "ended-")))
        if not self._tidy("ended-*", wait=False):
            print("Waiting for the jobs of an earlier run to stop.", file=sys.stderr)
            self._tidy("ended-*", wait=True)
        for ended in self._locks.glob("ended-*"):
            discard(ended)
        self.ticket = self._locks / f"run-{uuid.uuid4().hex[:12]}"
        self.ticket.mkdir()
        os.environ[TICKET] = quote(str(self.ticket), errors="surrogateescape")

    def tidy(self) -> None:
        """Remove the unfinished files of this run's killed jobs, unless a job still runs."""
        self._tidy(self.ticket.name, wait=False)

    def _tidy(self, tickets: str, wait: bool) -> bool:
        jobs = _open(self._locks / "jobs")
        try:
            fcntl.flock(jobs, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            return False
        except OSError:
            return True  # Without locks, a file that is still being written looks the same.
        else:
            # By signature, as another study may be writing in the same folders.
            for ticket in self._locks.glob(tickets):
                for folder in self._written:
                    for partial in list(Path(folder).rglob(f"{partial_prefix(_id(ticket))}*")):
                        discard(partial)
            return True
        finally:
            os.close(jobs)


def join_run() -> Path | None:
    """Count this process among its run's jobs, and return the ticket. End it if the run is over."""
    if TICKET not in os.environ:
        return None
    ticket = Path(unquote(os.environ[TICKET], errors="surrogateescape"))
    # The lock comes first: a new run then either waits for this job, or has withdrawn the ticket.
    with suppress(OSError):
        fcntl.flock(_open(ticket.with_name("jobs")), fcntl.LOCK_SH)
    _stop_if_withdrawn(ticket)
    os.environ[WRITER] = _id(ticket)
    return ticket


def watch(ticket: Path) -> None:
    """End this process once a later run has withdrawn the ticket."""

    def keep_checking() -> None:
        while True:
            time.sleep(SECONDS_BETWEEN_CHECKS)
            _stop_if_withdrawn(ticket)

    threading.Thread(target=keep_checking, daemon=True).start()


def _stop_if_withdrawn(ticket: Path) -> None:
    try:
        ticket.stat()
    except FileNotFoundError:
        with suppress(OSError):  # Its terminal may be gone.
            os.write(2, b"A job of an earlier run stops, as a new run has taken over.\n")
        os._exit(1)
    except OSError:
        pass  # A network file system's hiccup is no reason to give up hours of training.


def _open(path: Path) -> int:
    # NFS wants a file open for reading to share its lock, and for writing to hold it alone.
    return os.open(path, os.O_RDWR | os.O_CREAT, 0o666)


def _id(ticket: Path) -> str:
    return ticket.name.partition("-")[2]
