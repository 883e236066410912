"""CSV and TSV, as spreadsheets and scripts write them."""

import csv
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from metaphorlab.corpus.readers.blocks import MAX_LINE_BYTES, text_lines
from metaphorlab.corpus.readers.entry import Entry, Passage
from metaphorlab.corpus.readers.records import (
    ID_COLUMNS,
    find_column,
    no_text_column,
    row_passage,
    text_column,
)
from metaphorlab.errors import UserError

DELIMITERS = "\t;,|"
HEADER_WITHIN_LINES = 10
MAX_LINES_IN_CELL = 100_000


def read_delimited(entry: Entry) -> Iterator[Passage]:
    csv.field_size_limit(MAX_LINE_BYTES)
    lines = enumerate(text_lines(entry), 1)
    delimiter, header, column = _header(entry, lines)
    text = header.index(column)
    identifier = find_column(header, ID_COLUMNS)
    for number, cells in _rows(lines, delimiter, len(header)):
        if text == len(header) - 1:
            cells[text:] = [
                delimiter.join(cells[text:]).rstrip(delimiter if cells[-1] == "" else "")
            ]
        elif any(cells[len(header) :]):
            raise UserError(
                f"{entry.name}, line {number}: there are {len(cells)} cells under {len(header)} "
                f"headings. Put quotation marks around a cell that holds {delimiter!r}."
            )
        row = dict(zip(header, cells, strict=False))
        if text < len(cells):
            yield row_passage(entry, number, identifier and row.get(identifier), cells[text])


def _header(entry: Entry, lines: Iterator[tuple[int, str]]) -> tuple[str, list[str], str]:
    """The first line that names a text column, as a title may come before it."""
    first: list[str] = []
    for _, line in islice(lines, HEADER_WITHIN_LINES):
        splits = {mark: next(csv.reader([line], delimiter=mark)) for mark in DELIMITERS}
        for delimiter, header in sorted(splits.items(), key=lambda split: -len(split[1])):
            if column := text_column(entry, header):
                return delimiter, header, column
            first = first or header
    raise no_text_column(entry, first)


def _rows(
    lines: Iterator[tuple[int, str]], delimiter: str, width: int
) -> Iterator[tuple[int, list[str]]]:
    """Quotation marks are syntax where they give a well-formed row, and otherwise text."""
    waiting: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def take() -> Iterator[str]:
        while len(taken) < MAX_LINES_IN_CELL:
            if not (numbered := waiting.popleft() if waiting else next(lines, None)):
                return
            taken.append(numbered)
            yield numbered[1] + "\n"

    while True:
        taken.clear()
        cells: list[str] | None = []
        with suppress(csv.Error):
            cells = next(csv.reader(take(), delimiter=delimiter, strict=True), None)
        if not taken:
            return
        number, line = taken[0]
        swallowed_rows = (
            len(taken) > 1 and cells and (len(cells) != width or "\t" in "".join(cells))
        )
        if not cells or swallowed_rows:
            waiting.extendleft(reversed(taken[1:]))
            cells = line.split(delimiter)
        yield number, cells
