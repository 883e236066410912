"""Time and memory at ten times the size."""

import shutil
from itertools import pairwise

import pandas as pd
from speed_study import COUNTS, our_study
from timing import EXAMPLE, Bench, Figures, TimedStudy

STEPS = {"tokenising": "tokenize_*", "counting": "cooccurrences-*", "finding hits": "find_hits/*"}


def _compared(what: str, small: pd.DataFrame, large: pd.DataFrame) -> Figures:
    yield f"{what}, s of jobs", small["s"].sum(), large["s"].sum()
    yield f"{what}, peak MB", small["max_rss"].max(), large["max_rss"].max()


def corpus_growth(bench: Bench) -> Figures:
    """The largest corpus is ten copies of the books, so it has no new words."""
    books = bench.files("el")
    verbs = pd.read_csv(EXAMPLE / "phrases.tsv", sep="\t")["target"].unique().tolist()
    for copy in range(10):
        shutil.copytree(books[0].parent, bench.work / "copies" / str(copy), dirs_exist_ok=True)
    corpora = {"3M": books[::10], "31M": [books[0].parent], "310M": [bench.work / "copies"]}
    studies = {}
    for size, corpus in corpora.items():
        study = TimedStudy(
            bench.work / size, language="el", corpus=list(map(str, corpus)), targets=verbs
        )
        study.run(f"results/{COUNTS}.json", "candidates")
        studies[size] = study
    for (small, first), (large, second) in pairwise(studies.items()):
        for step, jobs in STEPS.items():
            yield from _compared(
                f"{step}, {small} and {large} words", first.jobs(jobs), second.jobs(jobs)
            )


def phrase_growth(bench: Bench) -> Figures:
    vectors = our_study(bench, "en").results / "embeddings" / "word2vec-450.bin"
    rows = pd.concat(
        pd.read_csv(file, encoding="latin-1") for file in sorted(bench.data.glob("downloads/VUA_*"))
    )
    jobs = []
    for size in 2000, 20_000:
        study = TimedStudy(bench.work / f"phrases-{size}", language="en", phrases="phrases.parquet")
        rows.sample(size, random_state=0).to_parquet(study.folder / "phrases.parquet")
        study.run(embeddings=[{"model": "pretrained", "path": str(vectors)}])
        jobs.append(study.jobs("cross_validate_*", "select_*", "save_*", "summarise", "compare_*"))
    yield from _compared("evaluating 2,000 and 20,000 phrases", *jobs)
