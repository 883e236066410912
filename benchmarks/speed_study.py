"""Whole studies, beside the stock script and beside themselves."""

import os
import shutil
from unittest.mock import patch

import stock_study as stock
from timing import EXAMPLE, THREADS, Bench, Figures, TimedStudy, seconds

from metaphorlab.embeddings.cooccurrence import Cooccurrences
from metaphorlab.embeddings.glove import fit_glove

GLOVE_EPOCHS, PEER_EPOCHS = 25, 2
PAPER_MODELS = [{"model": "word2vec", "epochs": 5}, {"model": "glove", "epochs": GLOVE_EPOCHS}]
COUNTS = "embeddings/cooccurrences/words-window-10-min-auto"


def our_study(bench: Bench, language: str) -> TimedStudy:
    corpus, phrases = str(bench.files(language)[0].parent), str(bench.phrases(language))
    return TimedStudy(bench.work / language, language=language, corpus=corpus, phrases=phrases)


def counts_of(study: TimedStudy) -> Cooccurrences:
    return Cooccurrences.open(study.results / f"{COUNTS}.pairs", study.results / f"{COUNTS}.json")


def papers_study(bench: Bench, language: str) -> Figures:
    study = our_study(bench, language)
    shutil.rmtree(study.results, ignore_errors=True)
    ours = study.run(embeddings=PAPER_MODELS, methods=["mean"])
    yield "largest job, MB, against 6,000", 6000, study.jobs("*")["max_rss"].max()
    small_epoch = (
        seconds(fit_glove, counts_of(study), 50, PEER_EPOCHS, 0.2, 1, THREADS) / PEER_EPOCHS
    )

    text = study.folder / "stock.txt"
    total = stock.tokenize_corpus(bench.files(language), text)
    word2vec_seconds, word2vec = stock.train_word2vec(text, THREADS)
    yield (
        "word2vec, s",
        word2vec_seconds,
        study.job_seconds("write_training_text-words", "train_word2vec-word2vec-*"),
    )
    glove = stock.train_glove(text, bench.glove_python, THREADS, (50, 400), PEER_EPOCHS)
    yield "counting, s", glove.count_seconds, study.job_seconds("count_cooccurrences-*")
    yield "GloVe epoch at D = 50, s", glove.epoch_seconds[50], small_epoch
    yield (
        "GloVe epoch at D = 400, s",
        glove.epoch_seconds[400],
        study.job_seconds("train_glove-*") / GLOVE_EPOCHS,
    )
    total += word2vec_seconds + glove.vocabulary_seconds + glove.count_seconds
    total += GLOVE_EPOCHS * glove.epoch_seconds[400]
    for vectors in word2vec, glove.vectors[400]:
        taken, means, labels = stock.phrase_means(bench.phrases(language), vectors)
        total += (
            taken
            + stock.t_tests(means, labels)[0]
            + stock.cross_validate(means, labels, THREADS)[0]
        )
    yield "the paper's study, s", total, ours


def example(bench: Bench) -> Figures:
    """Two new studies, of which the first compiles the kernels."""
    given = {"corpus": str(EXAMPLE / "corpus"), "phrases": str(EXAMPLE / "phrases.tsv")}
    studies = [TimedStudy(bench.work / name, language="el", **given) for name in ("cold", "warm")]
    with patch.dict(os.environ, NUMBA_CACHE_DIR=str(bench.work / "kernels")):
        yield "the example, compiling and compiled, s", studies[0].run(), studies[1].run()


def nothing_to_do(bench: Bench) -> Figures:
    lines = [
        line for file in EXAMPLE.glob("corpus/*") for line in file.read_text("utf-8").split(". ")
    ]
    many = bench.work / "many-files"
    for number in range(100_000):
        (many / str(number // 1000)).mkdir(parents=True, exist_ok=True)
        (many / str(number // 1000) / f"{number}.txt").write_text(
            lines[number % len(lines)], "utf-8"
        )
    times = []
    for name, corpus in (("few", EXAMPLE / "corpus"), ("many", many)):
        study = TimedStudy(
            bench.work / name,
            language="el",
            corpus=str(corpus),
            phrases=str(EXAMPLE / "phrases.tsv"),
        )
        study.run(embeddings=[{"model": "word2vec", "dimensions": 8, "epochs": 1}])
        times.append(min(study.run() for _ in range(3)))
    yield "nothing to do, with the example and with 100,000 files, s", times[0], times[1]
