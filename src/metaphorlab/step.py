"""What the workflow knows of a step: its function, its words, and what it asks a cluster for.

Each stage's `steps.py` estimates real use; docs/clusters.md sets the estimates beside the
measurements that they were fitted to. A request adds a margin, and doubles on each retry.
"""

import math
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from metaphorlab.config.embeddings import Encoder, Pretrained, Spec, Trained
from metaphorlab.detector.kernels import LANDMARKS, MOST_ROWS_FOR_EXACT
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
    def lexicons_mb(self) -> float:
        """Their compact copies, at most."""
        return self.vectors_mb / 4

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


@dataclass(frozen=True)
class Step:
    """The work of the rule of the same name."""

    function: str
    """As in `corpus.tokenizing.tokenize_shard`. It is named, so that planning need not import it.

    It takes the rule's named inputs, outputs and params, and may also ask for `threads`,
    `memory_mb` or a wildcard. What it returns, and the warnings that it logs, end every run.
    """
    doing: str
    """For the terminal; it may hold wildcards. Steps with the same words share a line."""
    use: Callable[[Size], Use] = lambda size: Use(300, 5)
    assets: tuple[str, ...] = ()
    """Globs of the package's other files that decide its result."""
    opens: Mapping[str, str] = field(default_factory=dict)
    """The outputs that a user should open, each with what to call it."""

    def memory_mb(self, size: Size, attempt: int = 1) -> int:
        wanted = LAUNCHER_MB + MEMORY_MARGIN * self.use(size).memory_mb
        return 100 * math.ceil(wanted / 100) * 2 ** (attempt - 1)

    def minutes(self, size: Size, attempt: int = 1) -> int:
        # Threads share the memory bus, so sixteen are counted as seven.
        wanted = TIME_MARGIN * self.use(size).cpu_seconds / size.threads**0.7 / 60
        return min(LEAST_MINUTES + math.floor(wanted), MOST_MINUTES) * 2 ** (attempt - 1)
