import json
import os
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from metaphorlab.config.study import parse_study
from metaphorlab.corpus import sharding, sources
from metaphorlab.corpus.sharding import SHARD_BYTES, CorpusFile, count_shards, plan_shards
from metaphorlab.corpus.sources import survey_study
from metaphorlab.detector.prediction import COLUMNS
from metaphorlab.errors import UserError


def surveyed(corpus="texts", **config):
    study = parse_study({"language": "el", "corpus": corpus, **config})
    return survey_study(study, study.corpus)


def write(*paths):
    for path in map(Path, paths):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("one")


def test_the_digest_follows_content_alone(folder):
    write("texts/a.txt")
    first = surveyed().digest
    os.utime("texts/a.txt")
    write("texts/.DS_Store")
    assert surveyed().digest == first
    write("texts/b.txt")
    assert surveyed().digest != first
    os.remove("texts/b.txt")
    assert surveyed().digest == first
    before = os.stat("texts/a.txt")
    while os.stat("texts/a.txt").st_ctime_ns == before.st_ctime_ns:
        Path("texts/a.txt").write_text("two")
    os.utime("texts/a.txt", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert surveyed().digest != first


def test_only_changed_files_are_opened(folder, monkeypatch):
    write("texts/a.txt")
    surveyed()
    opened, examine = [], sources.examine
    monkeypatch.setattr(sources, "examine", lambda path: opened.append(path) or examine(path))
    write("texts/b.txt")
    assert surveyed() == surveyed()
    assert opened == ["texts/b.txt"]


@pytest.mark.parametrize("corpus", [".", "**/*.txt", "*"])
def test_the_study_does_not_read_its_own_files(folder, corpus):
    write("texts/a.txt", "lit.txt", "met.txt")
    phrases = {"literal": "lit.txt", "metaphorical": "met.txt"}
    first = surveyed(corpus, phrases=phrases)
    assert first.formats == {"text": 1}
    write("results/a.txt", "downloads/a.txt", "annotation/a.txt", ".snakemake/a.txt")
    assert surveyed(corpus, phrases=phrases) == first
    assert surveyed("downloads/*.txt").formats == {"text": 1}


@pytest.mark.parametrize("mark", ["phrases/checks.json", "corpus/plan.json", "detector.json"])
def test_other_results_and_saved_detectors_are_passed_over(folder, mark):
    write("texts/a.txt", f"texts/old/{mark}", "texts/old/table1.md")
    assert surveyed().formats == {"text": 1}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("nohup.out", "anything"),
        ("slurm-12.out", "anything"),
        ("run.txt", "metaphorlab 0.1.0: 3 jobs to run\n  Reading the texts"),
        ("answers.tsv", "\t".join(COLUMNS) + "\n1\tΈκοψε το ψωμί."),
        ("answers.jsonl", json.dumps(dict.fromkeys(COLUMNS, "Έκοψε"))),
        ("answers.txt", "probability  predicted     word              sentence\n"),
    ],
)
def test_our_own_outputs_and_logs_are_never_text(folder, name, text):
    write("a.txt")
    first = surveyed(".")
    Path(name).write_text(text, "utf-8")
    assert surveyed(".").digest == first.digest


def test_a_text_that_is_replaced_and_put_back_during_a_run_is_noticed(folder):
    write("texts/a.txt")
    snapshot = surveyed().snapshot
    assert snapshot.still_holds()
    time.sleep(0.05)  # File times move in ticks.
    write("texts/a.txt")
    assert not snapshot.still_holds()
    assert surveyed().snapshot.still_holds() and surveyed().digest == snapshot.digest


def test_overlapping_sources_and_odd_patterns(folder):
    write("Νέα [1] {x}/a.txt", "Νέα [1] {x}/b.txt")
    assert surveyed("Νέα [1] {x}/*.txt").formats == {"text": 2}
    assert surveyed(["./Νέα [1] {x}/", "*/[a].txt"]).formats == {"text": 2}


@pytest.mark.parametrize(
    ("corpus", "message"),
    [
        ("text", "no corpus file or folder matches 'text'"),
        ("texts/*.txt", "no corpus file or folder matches"),
        ("texts", r"no text to read in 'texts'.\nskipped texts/a.pages: .*save it as .docx"),
        ({"path": "a", "url": "http://127.0.0.1/a"}, "either `path` or `url`"),
        ({"url": "http://127.0.0.1/a", "sha256": "abc"}, "64 hexadecimal"),
        ({"pth": "a"}, "did you mean 'path'"),
    ],
)
def test_mistakes(folder, corpus, message):
    write("texts/a.pages")
    with pytest.raises(UserError, match=message):
        surveyed(corpus)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.tuples(st.integers(1, 60 * SHARD_BYTES), st.sampled_from([1, 8, 999])), min_size=1)
)
def test_a_plan_covers_every_byte_once_and_in_order(shapes):
    files = [CorpusFile(str(n), "text", size, most, "") for n, (size, most) in enumerate(shapes)]
    pieces = [piece for shard in plan_shards(files, count_shards(files)) for piece in shard]
    file, place = 0, 0
    for piece in pieces:
        assert (piece.path, piece.start) == (str(file), place)
        file, place = (file + 1, 0) if piece.stop is None else (file, piece.stop)
    assert file == len(files)


def test_a_huge_file_is_shared_evenly():
    files = [CorpusFile("a", "text", 5 * 10**9, sharding.MAX_PIECES, "")]
    assert [len(shard) for shard in plan_shards(files, count_shards(files))] == [1] * 50
