"""The corpus in figures."""

import logging
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import pyarrow.compute as pc
import pyarrow.parquet as pq

from metaphorlab.atomic import write_json
from metaphorlab.corpus.shards import shard_summary


def write_statistics(
    shards: Sequence[str | Path],
    vocabulary: str | Path,
    never_opened: list[dict[str, str]],
    path: str | Path,
) -> None:
    summaries = [shard_summary(shard) for shard in shards]
    ends = [summary["ends"] for summary in summaries if summary["ends"]]
    shared = sum(before[-1] == after[0] for before, after in pairwise(ends))
    counts = pq.ParquetFile(vocabulary).read(["count"])["count"]
    skipped = never_opened + [each for summary in summaries for each in summary["skipped"]]
    statistics = {
        "files": sum(summary["files"] for summary in summaries),
        "documents": sum(summary["documents"] for summary in summaries) - shared,
        "sentences": sum(pq.read_metadata(shard).num_rows for shard in shards),
        "tokens": pc.sum(counts).as_py(),
        "types": len(counts),
        "skipped": skipped,
    }
    write_json(path, statistics)
    log = logging.getLogger(__name__)
    log.info("Read %s words in %s files", f"{statistics['tokens']:,}", f"{statistics['files']:,}")
    for each in skipped[:10]:
        log.info("Skipped %s: %s", each["file"], each["reason"])
    if len(skipped) > 10:
        log.info("All %d skipped files are listed in %s", len(skipped), path)
