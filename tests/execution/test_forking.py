import json
import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="jobs are forked only on Linux")

PROGRAM = """
import os
from metaphorlab.execution.forking import can_fork, exit_code, fork_script

print("began", flush=True)
if can_fork():
    os.environ["LATER"] = "set"
    for _ in range(2):
        print(exit_code(fork_script("job.py", "scratch")), flush=True)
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


MANY = """
import sys
from concurrent.futures import ThreadPoolExecutor
from metaphorlab.execution.forking import exit_code, fork_script

sys.setswitchinterval(1e-6)
with ThreadPoolExecutor(8) as pool:
    print(set(pool.map(lambda _: exit_code(fork_script("empty.py", ".")), range(300))))
"""


def printed(folder, program=PROGRAM, **variables):
    (folder / "program").mkdir()
    (folder / "program" / "main.py").write_text(program)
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


def test_jobs_that_start_and_end_together_keep_their_exit_codes(tmp_path):
    (tmp_path / "empty.py").touch()
    assert printed(tmp_path, MANY) == ["{0}"]
