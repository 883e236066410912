"""Train with glove-python-binary: train_glove_python.py PLAN TEXT MATRIX THREADS.

This runs under Python 3.8, where neither Snakemake nor our package can be imported.
"""

import json
import os
import sys

import numpy as np
from glove import Corpus, Glove

plan_path, text_path, matrix_path, threads = sys.argv[1:]
with open(plan_path, encoding="utf-8") as file:
    plan = json.load(file)
settings = plan["settings"]
rows = {code: row for row, code in enumerate(plan["codes"])}

corpus = Corpus(rows)
with open(text_path, encoding="ascii") as file:
    sentences = ([code for code in line.split() if code in rows] for line in file)
    corpus.fit(sentences, window=settings["window"])

model = Glove(
    no_components=settings["dimensions"],
    learning_rate=settings["learning_rate"],
    random_state=settings["seed"],
)
model.fit(
    corpus.matrix,
    epochs=settings["epochs"],
    no_threads=1 if settings["reproducible"] else int(threads),
    verbose=True,
)
with open(matrix_path + ".partial", "wb") as matrix:
    np.save(matrix, model.word_vectors.astype(np.float32))
os.replace(matrix_path + ".partial", matrix_path)
