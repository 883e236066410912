"""Running the command as a user would, and acting on it while it runs."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from studies import in_terminal

COMMAND = [sys.executable, "-m", "metaphorlab", "run"]


def run(folder, *arguments, **options):
    return in_terminal(folder, *COMMAND, *arguments, **options)


@contextmanager
def started(folder, *arguments, **options):
    """Yield the process; its `printed()` is the terminal so far. Nothing of it is left after."""
    with tempfile.NamedTemporaryFile() as output:
        process = subprocess.Popen(
            [*COMMAND, *arguments],
            cwd=folder,
            stdout=output,
            stderr=output,
            start_new_session=True,
            **options,
        )
        process.printed = lambda: Path(output.name).read_text("utf-8")
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def wait_for(condition, process=None, seconds=300):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        is_alive = process is None or process.poll() is None
        assert is_alive and time.monotonic() < deadline, process and process.printed()[-4000:]
        time.sleep(0.1)
    return found


def require(condition, what):
    """Skip a test that this machine cannot run, except in CI, which must run them all."""
    if not condition:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {what}")


def assert_one_message(done, *words):
    printed = done.stdout
    assert done.returncode == 1, printed
    (message,) = [line for line in printed.splitlines() if "Error" in line or "Exception" in line]
    assert "Traceback" not in printed
    assert printed.rstrip().endswith(message), printed
    assert all(word in message for word in words), message
