"""Tab-separated tables in which text stays text, in a spreadsheet too."""

import csv
import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from metaphorlab.atomic import atomic

if TYPE_CHECKING:
    import pandas as pd


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.6g}"
    # After a space, a spreadsheet does not take a cell for a formula; our readers drop it again.
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")):
        return f" {value}"
    return value


def print_tsv(file: TextIO, header: Sequence[str], rows: Iterable[Iterable[Any]]) -> None:
    writer = csv.writer(file, delimiter="\t", lineterminator="\n")
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)


def write_rows(
    path: str | Path, header: Sequence[str], rows: Iterable[Iterable[Any]], encoding: str = "utf-8"
) -> None:
    with atomic(path) as partial, partial.open("w", encoding=encoding, newline="") as file:
        print_tsv(file, header, rows)


def write_tsv(path: str | Path, table: Any) -> None:
    """Write a DataFrame."""
    cells = table.astype(object).where(table.notna(), None).itertuples(index=False)
    write_rows(path, list(table.columns), cells)


def read_tsv(path: str | Path, *texts: str) -> "pd.DataFrame":
    """One of our own tables. `texts` name the columns that hold no numbers, whatever they spell."""
    import pandas as pd

    kinds = dict.fromkeys(texts, str)
    table = pd.read_csv(path, sep="\t", keep_default_na=False, na_values="", dtype=kinds)
    cells = {name: table[name].fillna("").str.strip() for name in texts if name in table}
    return table.assign(**cells)
