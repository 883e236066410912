"""Time and memory at ten times the size."""

import shutil
from itertools import pairwise

import pandas as pd
from speed_release import skipgram_of
from speed_study import COUNTS
from timing import VERBS, Bench, Figures, TimedStudy

STEPS = {
    "tokenising": ["tokenize_*"],
    "counting": ["count_cooccurrences-*"],
    "finding and scoring hits": ["find_hits-*", "score_hits-*", "gather_hits"],
    "rates": ["count_words", "estimate_rates", "write_rates"],
    "sketches": ["classify_words", "find_partners-*", "write_sketch"],
    "the concordance": ["pack_lines*", "write_concordance"],
}
COUNTING_MB = 2000


def _compared(what: str, small: pd.DataFrame, large: pd.DataFrame) -> Figures:
    yield f"{what}, s of jobs", small["s"].sum(), large["s"].sum()
    yield f"{what}, peak MB", small["max_rss"].max(), large["max_rss"].max()


def corpus_growth(bench: Bench) -> Figures:
    """The largest corpus is ten copies of the books, so it has no new words."""
    books, counts = bench.files("el"), f"results/{COUNTS}.json"
    for copy in range(10):
        shutil.copytree(books[0].parent, bench.work / "copies" / str(copy), dirs_exist_ok=True)
    corpora = {"3M": books[::10], "31M": [books[0].parent], "310M": [bench.work / "copies"]}
    studies = {}
    for size, corpus in corpora.items():
        study = TimedStudy(bench.work / size, language="el", corpus=list(map(str, corpus)))
        study.run(counts)
        study.run("scan", targets=VERBS, embeddings=[skipgram_of(bench, "el")])
        studies[size] = study
    for (small, first), (large, second) in pairwise(studies.items()):
        for step, jobs in STEPS.items():
            yield from _compared(
                f"{step}, {small} and {large} words", first.jobs(*jobs), second.jobs(*jobs)
            )
    free = study.jobs(*STEPS["counting"])
    limit = f"--set-resources=count_cooccurrences:mem_mb={COUNTING_MB}"
    study.run(counts, "--force", limit, embeddings=[{"model": "glove"}])
    what = f"counting 310M words, freely and within {COUNTING_MB} MB"
    yield from _compared(what, free, study.jobs(*STEPS["counting"]))


def phrase_growth(bench: Bench) -> Figures:
    files = sorted(bench.data.glob("downloads/VUA_*"))
    rows = pd.concat(pd.read_csv(file, encoding="latin-1", dtype=str) for file in files)
    jobs = []
    for size in 2000, 20_000:
        study = TimedStudy(bench.work / f"phrases-{size}", language="en", phrases="phrases.parquet")
        rows.sample(size, random_state=0).to_parquet(study.folder / "phrases.parquet")
        study.run(embeddings=[skipgram_of(bench, "en")])
        jobs.append(study.jobs("*"))
    yield from _compared("a study of 2,000 and of 20,000 phrases", *jobs)
