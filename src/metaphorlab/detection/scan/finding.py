"""Finding the targets' forms in token shards, a batch of sentences at a time."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from metaphorlab.atomic import atomic
from metaphorlab.detection.scan.hits import FOUND, hit_id
from metaphorlab.progress import progress
from metaphorlab.text.matching import TargetMatcher

BATCH_SENTENCES = 32_768
# Characters kept on each side of a hit. Text with no full stops would fill any sheet's cell.
REACH = 1_000
# Left by PDF extraction; they would not come back from a sheet as they went in.
CONTROL_CHARACTERS = re.compile("[\x00-\x1f\ufffe\uffff]")


def find_hits(shards: Sequence[str], matcher: TargetMatcher, output: str) -> None:
    words = pa.array(sorted(matcher.words), pa.string())
    windows = (window for shard in shards for window in _windows(shard))
    with atomic(output) as partial, pq.ParquetWriter(partial, FOUND, compression="zstd") as writer:
        for window in progress(windows, "batches of sentences searched"):
            if hits := list(_hits_in(window, words, matcher)):
                writer.write_batch(pa.record_batch(list(zip(*hits, strict=True)), schema=FOUND))


def _windows(shard: str) -> Iterator[pa.Table]:
    """The shard in tables whose first and last rows are there only as neighbours."""
    file = pq.ParquetFile(shard)
    edge = pa.Table.from_pylist(
        [{"document": "", "position": -1, "text": "", "tokens": []}], schema=file.schema_arrow
    )
    carried = edge
    for batch in file.iter_batches(BATCH_SENTENCES, use_threads=False):
        window = pa.concat_tables([carried, pa.Table.from_batches([batch])])
        yield window
        carried = window.slice(len(window) - 2)
    yield pa.concat_tables([carried, edge])


def _hits_in(
    window: pa.Table, words: pa.Array, matcher: TargetMatcher
) -> Iterator[tuple[Any, ...]]:
    tokens = window["tokens"].slice(1, len(window) - 2)
    is_form = pc.is_in(pc.list_flatten(tokens), value_set=words)
    preceding = pc.unique(pc.list_parent_indices(tokens).filter(is_form))
    rows = window.select(["document", "position", "text"])
    before, here, after = (rows.take(pc.add(preceding, step)).to_pydict() for step in range(3))
    for row, (document, position, text) in enumerate(zip(*here.values(), strict=True)):
        previous = before["text"][row] if before["document"][row] == document else ""
        following = after["text"][row] if after["document"][row] == document else ""
        for match in matcher.find(text):
            first, last = _within_reach(text, match.start, match.end)
            sentence = CONTROL_CHARACTERS.sub(" ", text[first:last])
            yield (
                hit_id(sentence, match.index, f"{match.lemma}\n{document}\n{position}"),
                match.lemma,
                match.word,
                document,
                position,
                text[max(0, first - REACH) : first] or previous[-REACH:],
                sentence,
                text[last : last + REACH] or following[:REACH],
                match.start - first,
                match.end - first,
                match.participle,
                match.passive,
            )


def _within_reach(text: str, start: int, end: int) -> tuple[int, int]:
    """The span to keep of a sentence: all of it, or what lies near the hit, cut at spaces."""
    first, last = 0, len(text)
    if start > REACH:
        first = max(text.find(" ", start - REACH, start) + 1, start - REACH)
    if last - end > REACH:
        last = max(text.rfind(" ", end, end + REACH), end)
    return first, last
