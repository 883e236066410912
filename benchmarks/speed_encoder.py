"""A scan with the large encoder, on a sample of the hits that `release-greek` found."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from speed_release import default_study, skipgram_of
from timing import Bench, Figures, TimedStudy

ENCODER = "FacebookAI/xlm-roberta-large"
HITS = 100
QUICK = "results/scan/detector/quick.json"


def encoder_scan(bench: Bench) -> Figures:
    books = default_study(bench, "el").results
    static = skipgram_of(bench, "el")
    both = [static, {"model": "encoder", "name": ENCODER}]
    phrases = str(bench.data / "labelled" / "greek-books-verbs.tsv")
    study = TimedStudy(bench.work / "encoder", language="el", scan={"full_encoder": False})
    study.run("results/summary.tsv", phrases=phrases, embeddings=[static])
    alone = study.accuracies()
    study.run("results/summary.tsv", QUICK, embeddings=both)
    found = study.accuracies()
    for split, quick in found["selected"].items():
        base, full = alone["selected", split], found["full-encoder", split]
        yield f"accuracy, {split}: the corpus alone, and the scan", base, quick
        yield f"accuracy, {split}: the full encoder, and the scan", full, quick

    hits = pa.concat_tables(map(pq.read_table, sorted(books.glob("scan/found/*.parquet"))))
    rows = pd.RangeIndex(len(hits)).to_series().sample(HITS, random_state=0).to_numpy()
    pq.write_table(hits.take(rows), study.folder / "sample.parquet")
    shutil.copyfile(books / "scan" / "forms.json", study.folder / "forms.json")
    unlabelled = TimedStudy(bench.work / "encoder-starter", **study.config)
    unlabelled.run(QUICK, phrases=[])

    def minutes(*way: str | Path, **variables: str) -> float:
        environment = {**os.environ, "OMP_NUM_THREADS": "1", **variables}
        program = sys.executable, Path(__file__).resolve().with_name("time_judging.py"), *way
        printed = subprocess.check_output(program, cwd=study.folder, env=environment)
        return json.loads(printed) * len(hits) / HITS / 60

    released = minutes(ENCODER, "release", PYTHONPATH=str(bench.release / "src"))
    for precision in ("as-found", "float32"):
        for labels, it in (("with labels", study), ("with none", unlabelled)):
            what = f"CPU minutes, scaled to {len(hits)} hits: {labels}, precision {precision}"
            yield what, released, minutes(it.folder / QUICK, precision)
