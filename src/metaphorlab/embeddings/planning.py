"""What the workflow asks about a study's embeddings before any job runs."""

import re
import shutil
from collections.abc import Iterable, Mapping
from typing import Any

from metaphorlab.config.embeddings import Embedding, Glove, Spec, Trained
from metaphorlab.errors import UserError

# Below this, starting a job takes longer than its work, so jobs had better run side by side.
CORPUS_BYTES_PER_THREAD = 2_000_000
MOST_THREADS = 16


def trainer(spec: Embedding) -> str:
    """The model, but with GloVe's engines told apart and the two word2vec models together."""
    if isinstance(spec, Glove) and spec.engine != "native":
        return spec.engine
    return "word2vec" if spec.model == "skipgram" else spec.model


def any_of(names: Iterable[str]) -> str:
    """A pattern that matches these names and nothing else."""
    return "|".join(map(re.escape, names)) or "(?!)"


def training_settings(spec: Trained, seed: int, reproducible: bool) -> dict[str, Any]:
    settings = spec.for_training() | {"seed": seed}
    # Our GloVe gives the same bits either way, so switching must not retrain it.
    return settings if trainer(spec) == "glove" else settings | {"reproducible": reproducible}


def training_threads(corpus_bytes: int) -> int:
    return min(max(corpus_bytes // CORPUS_BYTES_PER_THREAD, 1), MOST_THREADS)


def refuse_training_without_corpus(embeddings: Mapping[str, Spec]) -> None:
    if trained := [name for name, spec in embeddings.items() if isinstance(spec, Trained)]:
        raise UserError(
            f"there is no `corpus` to train {', '.join(trained)} on. Add `corpus` to the config, "
            "or list only pretrained models under `embeddings`."
        )


def require_conda(enabled: bool, base_path: object = None) -> None:
    if not enabled:
        remedy = "Add `--sdm conda` to the command (conda must be installed)"
    elif base_path is None and shutil.which("conda") is None:
        remedy = "Install conda (Miniforge has it; micromamba will not do)"
    else:
        return
    raise UserError(
        "`engine: glove-python` needs Python 3.8, which it gets from conda. "
        f"{remedy}, or leave `engine` out to use the built-in GloVe."
    )
