"""Giving each hit the detector's probability, a batch at a time."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from metaphorlab.atomic import atomic
from metaphorlab.detection.scan.exclusions import Exclusions
from metaphorlab.detection.scan.hits import HIT, SCORED
from metaphorlab.features.uses import Use, uses_in
from metaphorlab.progress import progress

BATCH_HITS = 8_192


class Scorer(Protocol):
    """What scans and sheets need of a detector."""

    @property
    def threshold(self) -> float: ...

    def probabilities(self, uses: Sequence[Use]) -> np.ndarray: ...


def score_hits(found: str, detector: Scorer, exclusions: Exclusions, output: str) -> None:
    file = pq.ParquetFile(found)
    with atomic(output) as partial, pq.ParquetWriter(partial, SCORED, compression="lz4") as writer:
        for batch in progress(file.iter_batches(BATCH_HITS), "batches of hits scored"):
            hits = batch.filter(exclusions.keeps(batch["form"], batch["document"]))
            if len(hits):
                scores = detector.probabilities(uses_in(hits))
                abstained = np.isnan(scores)
                verdicts = [
                    pa.array(scores.astype(np.float32), mask=abstained),
                    pa.array(scores > detector.threshold, mask=abstained),
                ]
                writer.write_batch(
                    pa.record_batch([*hits.select(HIT.names).columns, *verdicts], schema=SCORED)
                )


def gather_hits(scored: Sequence[str], hits: str) -> None:
    with atomic(hits) as partial, pq.ParquetWriter(partial, SCORED, compression="zstd") as writer:
        for file in scored:
            for batch in pq.ParquetFile(file).iter_batches():
                writer.write_batch(batch)
