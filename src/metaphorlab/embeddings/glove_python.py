"""Our side of `engine: glove-python`: the library itself runs under Python 3.8, in a script."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from metaphorlab.atomic import write_text
from metaphorlab.embeddings.divergence import refuse_divergence
from metaphorlab.embeddings.schedule import resolve
from metaphorlab.embeddings.training_text import TrainingText
from metaphorlab.embeddings.word2vec_format import write_embedding


def write_plan(text: TrainingText, settings: Mapping[str, Any], path: str | Path) -> None:
    """Write all that the script needs to know, besides the training text."""
    used = resolve(settings, text.tokens)
    words = text.frequent(used["min_count"])
    plan = {"settings": used, "words": words, "codes": text.codes(len(words))}
    write_text(path, json.dumps(plan))


def save_result(plan_path: str | Path, matrix_path: str | Path, path: str | Path) -> None:
    plan = json.loads(Path(plan_path).read_text("utf-8"))
    matrix = np.load(matrix_path, allow_pickle=False)
    refuse_divergence(matrix, "glove", plan["settings"]["learning_rate"])
    write_embedding(path, plan["words"], matrix, plan["settings"])
