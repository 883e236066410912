"""What a user waits for under default settings, beside release 0.1.0."""

import shutil
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow.parquet as pq
from timing import VERBS, Bench, Figures, TimedStudy

ENGLISH_VERBS = (
    "absorb attack cool destroy die drag drink eat escape fill flood flow fly grab kick kill melt "
    "plant pour ride roll stick strike touch"
)
TARGETS = {"el": VERBS, "en": ENGLISH_VERBS.split()}


def default_study(bench: Bench, language: str, source: Path | None = None) -> TimedStudy:
    folder = bench.work / f"{language}-{'release' if source else 'default'}"
    corpus = str(bench.files(language)[0].parent)
    settings = {"corpus": corpus, "phrases": "phrases.tsv", "targets": TARGETS[language]}
    return TimedStudy(folder, source, language=language, **settings)


def skipgram_of(bench: Bench, language: str) -> dict[str, Any]:
    """The default study's, as an item of another study's `embeddings`."""
    path = default_study(bench, language).results / "embeddings" / "skipgram-lemmas-200.bin"
    return {"model": "pretrained", "label": "skipgram", "lemmas": True, "path": str(path)}


def unlabelled_study(bench: Bench) -> TimedStudy:
    corpus = str(bench.files("el")[0].parent)
    return TimedStudy(bench.work / "el-unlabelled", language="el", corpus=corpus, targets=VERBS)


def beside_release(bench: Bench, language: str) -> Figures:
    both = default_study(bench, language, bench.release), default_study(bench, language)
    labels = bench.phrases(language).read_text("utf-8")

    def each_with(table: str, *goals: str) -> list[float]:
        for study in both:
            (study.folder / "phrases.tsv").write_text(table, "utf-8")
        return [study.run(*goals) for study in both]

    for study in both:
        shutil.rmtree(study.results, ignore_errors=True)
    studied = each_with(labels)
    yield "the default study, s", *studied
    for model in "word2vec", "glove", "skipgram":
        yield f"training {model}, s", *(it.job_seconds(f"train*-{model}-*") for it in both)
    for split in "random", "unseen-target":
        yield f"`selected`, {split}", *(it.accuracies()["selected", split] for it in both)
    yield "the saved detector, MB", *(_megabytes(it.results / "detector") for it in both)
    yield "all results, MB", *(_megabytes(it.results) for it in both)

    scanned = each_with(labels, "scan")
    yield "the first scan, s", *scanned
    yield "hits", *(pq.read_metadata(it.results / "scan/hits.parquet").num_rows for it in both)
    edited = labels.replace("\tliteral", "\tmetaphorical", 1)
    yield "an edited label to a new concordance, s", *each_with(edited, "scan")
    yield "and then to a new report, s", *each_with(edited)

    sentence = pd.read_csv(bench.phrases(language), sep="\t", quoting=3)["sentence"][0]
    times = [[it.command("predict", "results/detector", sentence) for it in both] for _ in range(5)]
    yield "`predict` on one sentence, s", *pd.DataFrame(times).median()

    if language == "el":
        unlabelled = unlabelled_study(bench)
        shutil.rmtree(unlabelled.results, ignore_errors=True)
        what = "raw text to a judged concordance, with labels and with none, s"
        yield what, studied[0] + scanned[0], unlabelled.run("scan")


def every_word(bench: Bench) -> Figures:
    """With the word vectors that `release-greek` left."""
    study = unlabelled_study(bench)
    training = default_study(bench, "el", bench.release).job_seconds("train*-word2vec-*")
    yield "training word2vec, and `targets: all`, s", training, study.run("scan", targets="all")
    yield "largest job, MB, against 2,000", 2000, study.jobs("*")["max_rss"].max()


def _megabytes(folder: Path) -> float:
    """A file with several names counts once."""
    files = (path.stat() for path in folder.rglob("*") if path.is_file())
    return sum({it.st_ino: it.st_size for it in files}.values()) / 1e6
