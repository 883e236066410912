import json
import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="jobs are forked only on Linux")

PROGRAM = """
import os
from metaphorlab.execution.forking import can_fork, fork_script

print("began", flush=True)
if can_fork():
    os.environ["LATER"] = "set"
    for _ in range(2):
        job = fork_script("job.py", "scratch")
        job.join()
        print(job.exitcode, flush=True)
print(os.environ["OMP_NUM_THREADS"], "PYTHONSAFEPATH" in os.environ)
"""
JOB = """
import json, os, sys, threadpoolctl

pandas = sys.modules["pandas"]
threads = {pool["num_threads"] for pool in threadpoolctl.threadpool_info()}
print(json.dumps([*threads, hasattr(pandas, "mark"), os.environ["LATER"], os.environ["TMPDIR"]]))
pandas.mark = True
sys.exit(3)
"""


def printed(folder, **variables):
    (folder / "program").mkdir()
    (folder / "program" / "main.py").write_text(PROGRAM)
    (folder / "job.py").write_text(JOB)
    environment = {**os.environ, "OMP_NUM_THREADS": "2", **variables}
    command = [sys.executable, "program/main.py"]
    return subprocess.check_output(command, cwd=folder, env=environment, text=True).splitlines()


def test_each_job_has_fresh_libraries_on_one_thread_and_none_of_the_study(tmp_path):
    (tmp_path / "pandas.py").write_text("print('a file of the study')")
    job = [json.dumps([1, False, "set", "scratch"]), "3"]
    assert printed(tmp_path) == ["began", *job, *job, "2 False"]


def test_a_temporary_folder_too_deep_for_a_socket_stops_nothing(tmp_path):
    (deep := tmp_path / ("long" * 30)).mkdir()
    assert printed(tmp_path, TMPDIR=str(deep))[-1] == "2 False"
