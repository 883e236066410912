"""Whether `scan.metadata` can be a table about the texts, before any of them is read."""

import os
from pathlib import Path

from metaphorlab.corpus.sources import CorpusSurvey
from metaphorlab.errors import UserError
from metaphorlab.scan.exclusions import clean_name, names_of
from metaphorlab.tables.reading import read_table


def check_metadata(path: str, texts: CorpusSurvey) -> None:
    if not os.path.isfile(path):
        raise UserError(f"scan > metadata: there is no file {path} in {Path.cwd()}.")
    try:
        rows = read_table(path)
    except UserError as error:
        raise UserError(f"scan > metadata: {error}") from None
    remedy = "It needs a header, a column of file names, and a column for each fact."
    if not rows or len(rows[0]) < 2:
        raise UserError(f"scan > metadata: {path} is not a table of documents. {remedy}")
    # Other formats may hold many documents, under names that only reading them would show.
    if set(texts.formats) == {"text"} and not texts.urls:
        cells = {clean_name(cell) for row in rows for cell in row.values()}
        files = [file.path for file in texts.files()]
        if all(cells.isdisjoint(names_of(file)) for file in files):
            raise UserError(
                f"scan > metadata: {path} names none of the texts, such as {files[0]}. {remedy}"
            )
