import shutil

import faults
import pytest
from terminal import assert_one_message, run, started, wait_for

from studies import EXAMPLE, write_config

pytestmark = pytest.mark.system
POLL_OFTEN = ["--seconds-between-status-checks=1"]
SLURM = [
    "--profile=slurm",
    "--slurm-no-account",
    "--slurm-status-command=squeue",
    "--slurm-init-seconds-before-status-checks=1",
    *POLL_OFTEN,
]
GENERIC = ["--profile", "cluster-generic", *POLL_OFTEN]
VOCABULARY = "results/corpus/vocabulary.parquet"


def cancel_running(slurm, rule, process):
    (id_, *_), *_ = wait_for(lambda: slurm.jobs(rule, "running"), process, seconds=900)
    slurm.ask("scancel", id_)


def test_the_example_through_sbatch_with_a_cancelled_job_equals_a_local_run(slurm, tmp_path):
    local, remote = tmp_path / "local", tmp_path / "on the cluster"
    for folder in (local, remote):
        shutil.copytree(EXAMPLE, folder)
        write_config(
            folder, language="el", corpus="corpus", phrases="phrases.tsv", reproducible=True
        )
    with started(remote, "all", "scan", *SLURM, env=slurm.env) as process:
        cancel_running(slurm, "train_glove", process)
        assert process.wait(1800) == 0, process.printed()[-4000:]
    assert [job[1:] for job in slurm.jobs("train_glove")] == [
        ["CANCELLED", "1", "1000M", "10:00"],
        ["COMPLETED", "1", "2000M", "20:00"],
    ]
    assert slurm.jobs("tokenize_shard") and not slurm.jobs("plan_shards")
    assert len(slurm.jobs("summary")) == 1, "two rules in one job"
    assert "Nothing to be done" in run(remote, "all", "scan", env=slurm.env).stdout
    run(local, "all", "scan", env=slurm.env)
    assert faults.digests(remote) == faults.digests(local)


def test_cluster_generic_retries_a_cancelled_job_and_brings_back_a_message(slurm, tmp_path):
    faults.write_study(tmp_path)
    with started(tmp_path, VOCABULARY, *GENERIC, env=slurm.env) as process:
        cancel_running(slurm, "count_vocabulary", process)
        assert process.wait(300) == 0, process.printed()[-4000:]
    assert [job[1] for job in slurm.jobs("count_vocabulary")] == ["CANCELLED", "COMPLETED"]
    assert (tmp_path / VOCABULARY).exists()
    (tmp_path / "corpus" / "cut.xml").write_text(f"<text><p>{'λέξη ' * 100_000}", "utf-8")
    done = run(tmp_path, VOCABULARY, *GENERIC, "--retries=0", env=slurm.env, check=False)
    assert_one_message(done, "cut.xml")


def test_jobs_that_outlive_their_run(slurm, tmp_path):
    def kill_once_submitted(target, rule):
        with started(tmp_path, target, *SLURM, env=slurm.env) as process:
            return wait_for(lambda: slurm.jobs(rule), process)[0][0]

    def planned(*more):
        return run(tmp_path, "--dry-run", VOCABULARY, *more, env=slurm.env).stdout

    # One that finishes is kept, along with the settings that made it.
    faults.write_study(tmp_path)
    kill_once_submitted(VOCABULARY, "tokenize_shard")
    wait_for(lambda: slurm.jobs("tokenize_shard", "completed"))
    assert "rule tokenize_shard" not in planned()
    assert "rule tokenize_shard" in planned("--config", "language=en", "phrases=")

    # One that is still in the queue when the next run starts must not touch that run's results.
    slurm.ask("scontrol", "update", "PartitionName=main", "State=DOWN")
    kill_once_submitted(VOCABULARY, "count_vocabulary")
    run(tmp_path, VOCABULARY, env=slurm.env)
    written = (tmp_path / VOCABULARY).stat().st_mtime_ns
    slurm.ask("scontrol", "update", "PartitionName=main", "State=UP")
    wait_for(lambda: slurm.jobs("count_vocabulary", "failed"), seconds=120)
    assert (tmp_path / VOCABULARY).stat().st_mtime_ns == written
    assert "Nothing to be done" in planned()
