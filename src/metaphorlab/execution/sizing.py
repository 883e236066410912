"""The memory and time that each job asks a cluster for.

The formulas estimate real use; docs/clusters.md sets them beside the measurements that they were
fitted to. `memory_mb` and `minutes` then add a margin, and double it all on each retry.
"""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from metaphorlab.classifier.kernels import LANDMARKS, MOST_ROWS_FOR_EXACT
from metaphorlab.config.embeddings import Encoder, Pretrained, Spec, Trained
from metaphorlab.embeddings.schedule import epochs_for, min_count_for

# English. A Greek word takes ten bytes, so Greek studies get more room than they need.
BYTES_PER_TOKEN = 6
MEMORY_MARGIN = 1.3
# Snakemake itself runs on the node, twice under Slurm.
LAUNCHER_MB = 400
# Nodes differ, and a job that runs out of time loses its work.
TIME_MARGIN = 3
LEAST_MINUTES = 10
# A request above a partition's limit is never started, so the first one stays within a day.
MOST_MINUTES = 24 * 60
# Those of a large encoder and of the usual pretrained vectors, whose files are not opened here.
ENCODER_DIMENSIONS, ENCODER_MB, ENCODER_SECONDS_PER_SENTENCE = 1024, 3500, 0.3
PRETRAINED_DIMENSIONS = 300
# Hits are not counted before the scan. This is three times what 239 Greek verbs gave.
HITS_PER_TOKEN = 0.005


class Use(NamedTuple):
    memory_mb: float
    cpu_seconds: float


@dataclass(frozen=True)
class Size:
    """What is known of a job before any has run."""

    text_bytes: int
    shards: int
    phrases: int
    embeddings: tuple[Spec, ...]
    """The job's own embedding, or all the study's."""
    threads: int = 1

    @property
    def tokens(self) -> int:
        return max(self.text_bytes // BYTES_PER_TOKEN, 1)

    @property
    def types(self) -> float:
        return min(120 * math.sqrt(self.tokens), self.tokens)

    @property
    def shard(self) -> Self:
        return replace(self, text_bytes=self.text_bytes // max(self.shards, 1), shards=1)

    @property
    def dimensions(self) -> int:
        return sum(map(_dimensions, self.embeddings))

    @property
    def encoders(self) -> int:
        return sum(isinstance(spec, Encoder) for spec in self.embeddings)

    @property
    def vectors_mb(self) -> float:
        """One copy of the static embeddings."""
        return sum(self._rows(spec) * _dimensions(spec) for spec in self.embeddings) * 4 / 1e6

    @property
    def features_mb(self) -> float:
        """One copy of the phrases' vectors under all methods."""
        return self.phrases * self.dimensions * 6 * 4 / 1e6

    @property
    def columns(self) -> int:
        """The width of a kernel matrix."""
        return self.phrases if self.phrases <= MOST_ROWS_FOR_EXACT else LANDMARKS

    @property
    def kernel_mb(self) -> float:
        return self.phrases * self.columns * 4 / 1e6

    @property
    def trained(self) -> Trained:
        (spec,) = self.embeddings
        assert isinstance(spec, Trained)
        return spec

    @property
    def epochs(self) -> int:
        return self.trained.epochs or epochs_for(self.tokens, self.trained.USUAL_EPOCHS)

    @property
    def pairs(self) -> float:
        """The pairs of words that GloVe finds together."""
        return 30 * self.tokens**0.82 * (self.trained.window / 10) ** 0.7

    def _rows(self, spec: Spec) -> float:
        if isinstance(spec, Pretrained):
            # A binary file has four bytes a number; a text file has more, unless it is compressed.
            rows = os.path.getsize(spec.path) / 3 / PRETRAINED_DIMENSIONS
            return min(rows, spec.max_words or rows)
        if not isinstance(spec, Trained):
            return 0
        words = self.types / (spec.min_count or min_count_for(self.tokens)) ** 0.78
        if spec.model == "fasttext":
            return words + (spec.buckets or min(4 * words, 250_000))
        return words


def _dimensions(spec: Spec) -> int:
    if isinstance(spec, Trained):
        return spec.dimension
    return ENCODER_DIMENSIONS if isinstance(spec, Encoder) else PRETRAINED_DIMENSIONS


def _tiny(size: Size) -> Use:
    return Use(300, 5)


def _shard(size: Size) -> Use:
    # Text is streamed; what grows is the table of words already seen.
    return Use(250 + size.shard.types / 1500, 2 + size.shard.tokens * 0.7e-6)


def _vocabulary(size: Size) -> Use:
    return Use(300 + size.types / 2000, 2 + size.tokens * 0.2e-6)


def _lemmas(size: Size) -> Use:
    return Use(400 + size.types / 2000, 5 + size.tokens * 0.1e-6 + size.types * 10e-6)


def _gensim(size: Size) -> Use:
    # Skip-gram predicts each neighbour apart, and fastText sums a score of subwords for each.
    effort = {"word2vec": 1, "skipgram": 0.7 * size.trained.window, "fasttext": 5}
    steps = size.tokens * size.epochs * (size.dimensions + 50) * effort[size.trained.model]
    return Use(300 + 2.2 * size.vectors_mb, 5 + steps * 5.1e-9)


def _cooccurrences(size: Size) -> Use:
    # The job keeps within what it is given; this much lets it count in a pass or two.
    return Use(500 + size.tokens * 8e-6, 10 + size.tokens * size.trained.window * 0.05e-6)


def _glove(size: Size) -> Use:
    steps = size.pairs * size.epochs * (size.dimensions + 50)
    return Use(300 + 3 * size.vectors_mb + size.pairs * 12e-6, 10 + steps * 0.55e-9)


def _glove_python(size: Size) -> Use:
    steps = size.pairs * size.epochs * (size.dimensions + 50)
    return Use(300 + 6 * size.vectors_mb + size.pairs * 60e-6, size.tokens * 4e-6 + steps * 10e-9)


def _vectors(size: Size) -> Use:
    return Use(300 + 2 * size.vectors_mb, 5 + size.vectors_mb * 0.02)


def _phrases(size: Size) -> Use:
    return Use(400 + size.phrases * 0.01, 15 + size.phrases * 2e-3)


def _features(size: Size) -> Use:
    return Use(400 + size.vectors_mb + 3 * size.features_mb, 10 + size.phrases * 1e-3)


def _encodings(size: Size) -> Use:
    seconds = 20 + size.phrases * ENCODER_SECONDS_PER_SENTENCE
    return Use(ENCODER_MB + 2 * size.features_mb, seconds)


def _ttests(size: Size) -> Use:
    return Use(300 + 2 * size.features_mb, 5 + size.phrases * size.dimensions * 3e-6)


def _svm(size: Size) -> Use:
    # Two float64 kernels, and each thread's copy of a fold's part.
    memory = 300 + size.features_mb + (4 + 2 * size.threads) * size.kernel_mb
    return Use(memory, 15 + size.phrases * size.columns * 3e-6)


def _ridge(size: Size) -> Use:
    memory = 300 + 3 * size.features_mb + 6 * size.kernel_mb
    return Use(memory, 10 + size.phrases * size.columns * (size.columns * 0.5e-9 + 5e-6))


def _detector(size: Size) -> Use:
    fitting = _ridge(size)
    return Use(fitting.memory_mb + size.vectors_mb, fitting.cpu_seconds * len(size.embeddings) / 4)


def _scores(size: Size) -> Use:
    return Use(400 + size.phrases * 0.02 * len(size.embeddings), 15 + size.phrases * 5e-3)


def _report(size: Size) -> Use:
    scores = _scores(size)
    return Use(scores.memory_mb + 2 * size.features_mb, scores.cpu_seconds)


def _scoring(size: Size) -> Use:
    # A batch of hits against the labelled phrases.
    batch = replace(size, phrases=4096).features_mb + 4096 * size.columns * 12e-6
    memory = 400 + size.vectors_mb + size.features_mb + batch + size.encoders * ENCODER_MB
    each = 0.3e-3 + size.columns * size.dimensions * 0.2e-9
    each += size.encoders * ENCODER_SECONDS_PER_SENTENCE
    return Use(memory, 10 + size.shard.tokens * HITS_PER_TOKEN * each)


def _concordance(size: Size) -> Use:
    hits = size.tokens * HITS_PER_TOKEN
    return Use(500 + size.features_mb + hits * 0.8e-3, 15 + hits * 30e-6)


USE: dict[str, Callable[[Size], Use]] = {
    "download_corpus": _tiny,
    "download_phrases": _tiny,
    "download_encoder": lambda size: Use(ENCODER_MB, 60),
    "plan_shards": _tiny,
    "tokenize_shard": _shard,
    "count_vocabulary": _vocabulary,
    "describe_corpus": _tiny,
    "lemmatize_vocabulary": _lemmas,
    "write_training_text": _vocabulary,
    "train_word2vec": _gensim,
    "train_fasttext": _gensim,
    "count_cooccurrences": _cooccurrences,
    "train_glove": _glove,
    "plan_glove_python": _tiny,
    "train_glove_python": _glove_python,
    "save_glove_python": _vectors,
    "import_pretrained": _vectors,
    "prepare_phrases": _phrases,
    "check_language": _tiny,
    "index_vectors": _vectors,
    "phrase_vectors": _features,
    "encode_phrases": _encodings,
    "assign_folds": _phrases,
    "compare_classes": _ttests,
    "cross_validate_svm": _svm,
    "cross_validate_methods": _ridge,
    "run_baselines": _phrases,
    "select_detector": _scores,
    "summarise": _scores,
    "save_detector": _detector,
    "write_report": _report,
    "inflect_targets": _tiny,
    "find_hits": _shard,
    "score_hits": _scoring,
    "gather_hits": _shard,
    "candidates": _scoring,
    "summarise_scan": _concordance,
}


def memory_mb(step: str, size: Size, attempt: int = 1) -> int:
    wanted = LAUNCHER_MB + MEMORY_MARGIN * USE[step](size).memory_mb
    return 100 * math.ceil(wanted / 100) * 2 ** (attempt - 1)


def minutes(step: str, size: Size, attempt: int = 1) -> int:
    # Threads share the memory bus, so sixteen are counted as seven.
    wanted = TIME_MARGIN * USE[step](size).cpu_seconds / size.threads**0.7 / 60
    return min(LEAST_MINUTES + math.floor(wanted), MOST_MINUTES) * 2 ** (attempt - 1)
