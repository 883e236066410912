"""All hits as tables for a spreadsheet, where they are more than the page holds."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from metaphorlab.progress import progress
from metaphorlab.tables.tsv import write_rows

# A worksheet has 1,048,576 rows.
ROWS = 1_000_000
_NAMED = ["id", "target", "form", "document", "probability", "flagged"]


def write_tables(scored: Sequence[str], folder: Path) -> list[str]:
    """Replace the folder's tables with those of these hits, and give their names."""
    for earlier in folder.glob("all-hits-[0-9][0-9].tsv"):
        earlier.unlink()
    rows, names = _rows(scored), list[str]()
    for first in rows:
        names.append(f"all-hits-{len(names) + 1:02}.tsv")
        some = chain([first], islice(rows, ROWS - 1))
        # Without the byte order mark, Excel does not take the file for UTF-8.
        write_rows(folder / names[-1], [*_NAMED, "left", "word", "right"], some, "utf-8-sig")
    return names


def _rows(scored: Sequence[str]) -> Iterator[list[Any]]:
    columns = [*_NAMED, "sentence", "target_start", "target_end"]
    batches = (
        batch for file in scored for batch in pq.ParquetFile(file).iter_batches(columns=columns)
    )
    for batch in progress(batches, "batches of hits written"):
        for *named, text, start, end in zip(
            *batch.select(columns).to_pydict().values(), strict=True
        ):
            yield [*named, text[:start], text[start:end], text[end:]]
