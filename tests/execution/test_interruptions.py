import os
import shutil
import subprocess
import sys

import faults
import psutil
import pytest
import yaml
from terminal import assert_one_message, require, run, started, wait_for

from studies import write_config

pytestmark = pytest.mark.system
VECTORS = "results/embeddings/word2vec-8.bin"


def configure(study, **changes):
    model = {"model": "word2vec", "dimensions": [8], "epochs": changes.pop("epochs", 2)}
    write_config(study, **faults.STUDY | {"embeddings": [model]} | changes)


def test_three_seeded_kills_change_nothing(tmp_path):
    done = subprocess.run(
        [sys.executable, faults.__file__, tmp_path, "--kills=3", "--seed=2"],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "3 of 3 kills landed" in done.stdout


def test_a_run_in_progress_is_safe_from_a_second_but_its_orphans_are_not(study):
    configure(study, epochs=100_000)
    with started(study, VECTORS) as first:
        wait_for((study / "results/logs/train_word2vec-word2vec-8.log").exists, first)
        assert_one_message(run(study, VECTORS, check=False), "another run is using 'results'")
        assert "train_word2vec" in run(study, "--dry-run", VECTORS).stdout
        orphans = psutil.Process(first.pid).children(recursive=True)
        first.kill()
        first.wait()
        assert orphans and all(orphan.is_running() for orphan in orphans)
        configure(study)
        printed = run(study, VECTORS).stdout
        assert not any(it.is_running() and it.status() != "zombie" for it in orphans)
    assert "1 job to run" in printed
    assert yaml.safe_load((study / VECTORS).with_suffix(".json").read_text())["epochs"] == 2


def test_two_studies_in_one_folder_leave_each_other_alone(study):
    configure(study, results="other", seed=2)
    (study / "config.yaml").rename(study / "other.yaml")
    configure(study)
    other = ["other/embeddings/word2vec-8.bin", "--configfile", "other.yaml"]
    with started(study, *other) as beside:
        run(study, VECTORS)
        assert beside.wait() == 0, beside.printed()
    at_once = faults.digests(study)
    assert at_once[VECTORS] != at_once[other[0]]
    shutil.rmtree(study / "results")
    run(study, VECTORS)
    assert "Nothing to be done" in run(study, *other).stdout
    assert faults.digests(study) == at_once


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", disk]
    require(os.geteuid() == 0 and not subprocess.run(mount).returncode, "root, to mount a disk")
    yield disk
    subprocess.run(["umount", disk], check=True)


def test_a_full_disk_ends_in_one_message_and_loses_nothing(study, small_disk):
    configure(study)
    cramped = shutil.copytree(study, small_disk / "study")
    run(study, VECTORS)
    filler = small_disk / "filler"
    # Before the first job, in the middle, and in the last job.
    for done, room in (
        (None, 0),
        ("results/corpus/plan.json", 100_000),
        ("results/embeddings/training/words.txt", 40_000),
    ):
        if done:
            run(cramped, done)
        filler.write_bytes(bytes(shutil.disk_usage(small_disk).free - room))
        assert_one_message(run(cramped, VECTORS, check=False), "the disk is full")
        filler.unlink()
    assert "1 job to run" in run(cramped, VECTORS).stdout
    assert faults.digests(cramped) == faults.digests(study)
