"""Giving each hit the detector's probability, a batch at a time."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from metaphorlab.atomic import atomic
from metaphorlab.detection.scan.exclusions import Exclusions
from metaphorlab.detection.scan.hits import SCORED
from metaphorlab.detection.scan.index import included
from metaphorlab.features.uses import Use
from metaphorlab.progress import progress

BATCH_HITS = 4_096
USE_COLUMNS = ["sentence", "target", "target_start", "target_end"]


class Scorer(Protocol):
    """What scans and sheets need of a detector."""

    @property
    def threshold(self) -> float: ...

    def probabilities(self, uses: Sequence[Use]) -> np.ndarray: ...


def uses_in(columns: Mapping[str, Sequence[Any]]) -> list[Use]:
    return [Use(*row) for row in zip(*(columns[name] for name in USE_COLUMNS), strict=True)]


def score_hits(found: Sequence[str], detector: Scorer, exclusions: Exclusions, output: str) -> None:
    batches = (batch for file in found for batch in pq.ParquetFile(file).iter_batches(BATCH_HITS))
    with atomic(output) as partial, pq.ParquetWriter(partial, SCORED, compression="zstd") as writer:
        for batch in progress(batches, "batches of hits scored"):
            kept = included(batch.select(["form", "document"]).to_pandas(), exclusions)
            hits = batch.take(kept.index.to_numpy())
            if len(hits):
                scores = detector.probabilities(uses_in(hits.select(USE_COLUMNS).to_pydict()))
                abstained = np.isnan(scores)
                verdicts = [
                    pa.array(scores.astype(np.float32), mask=abstained),
                    pa.array(scores > detector.threshold, mask=abstained),
                ]
                writer.write_batch(pa.record_batch([*hits.columns, *verdicts], schema=SCORED))
