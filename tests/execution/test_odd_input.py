import gzip
import hashlib
import resource
import zipfile

import faults
import pytest
from terminal import assert_one_message, run

from studies import write_config

ODD = "η {μελέτη} του 'Νίκου' \"β\" <c> $HOME"
VOCABULARY = "results/corpus/vocabulary.parquet"


@pytest.mark.system
def test_greek_letters_spaces_braces_and_quotes_in_every_path(tmp_path):
    study = tmp_path / ODD
    faults.write_study(study)
    names = {key: f"{key} {ODD}" for key in ("corpus", "results", "downloads")}
    (study / "corpus").rename(study / names["corpus"])
    (study / names["downloads"]).mkdir()
    text = (study / names["corpus"] / "uses.txt").rename(study / names["downloads"] / "uses.txt")
    # Already in `downloads`, so never fetched.
    url = {
        "url": "http://127.0.0.1:9/uses.txt",
        "sha256": hashlib.sha256(text.read_bytes()).hexdigest(),
    }
    phrases = (study / "phrases.tsv").rename(study / f"{ODD}.tsv").name
    config = {**names, "corpus": [names["corpus"], url], "phrases": phrases}
    write_config(study, **faults.STUDY | config, annotation={"folder": f"sheets {ODD}"})
    printed = run(study, "all", "scan", "candidates").stdout
    assert f"open {study / names['results'] / 'report.html'}" in printed
    assert (study / names["results"] / "scan" / "concordance.html").exists()
    assert list((study / f"sheets {ODD}").glob("*.xlsx"))
    moved = study.rename(tmp_path / "moved")
    assert "Nothing to be done" in run(moved, "all", "scan").stdout


def test_a_mistake_found_inside_a_job_ends_in_one_message(study):
    whole = gzip.compress(" ".join(map(str, range(400_000))).encode())
    (study / "corpus" / "cut.txt.gz").write_bytes(whole[:-1000])
    done = run(study, VOCABULARY, check=False)
    assert "Reading the texts" in done.stdout
    assert_one_message(done, "cut.txt.gz")
    assert "cut.txt.gz" in (study / "results/logs/tokenize_shard-corpus-000.log").read_text()


def write_long_line(study):
    (study / "corpus" / "line.txt").write_bytes(b"word " * (130 * 2**20 // 5))


def write_bomb(study):
    with (
        zipfile.ZipFile(study / "corpus" / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("lines.txt", "w") as member,
    ):
        for _ in range(300):
            member.write(b"the same words again\n" * 50_000)


def write_many_phrases(study):
    rows = (f"φράση {number}\t{number % 2}\n" for number in range(200_001))
    (study / "phrases.tsv").write_text("sentence\tlabel\n" + "".join(rows), "utf-8")


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


@pytest.mark.system
@pytest.mark.parametrize(
    ("write", "words"),
    [
        (write_long_line, ["line.txt", "128 MB"]),
        (write_bomb, ["bomb.zip", "200 times"]),
        (write_many_phrases, ["phrases.tsv", "200,000"]),
    ],
)
def test_input_past_a_limit_is_refused_in_a_gigabyte_and_twenty_seconds(study, write, words):
    write(study)
    assert_one_message(run(study, VOCABULARY, "-c1", check=False, preexec_fn=cap), *words)
