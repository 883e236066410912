"""All hits without their text: small enough to hold in memory."""

from collections.abc import Sequence

import pandas as pd
import pyarrow as pa
import pyarrow.dataset as ds

from metaphorlab.scan.exclusions import Exclusions


def read_index(files: Sequence[str], *more_columns: str) -> pd.DataFrame:
    """The hits in text order. Row labels are the rows' numbers in the files taken together."""
    columns = ["id", "target", "form", "document", "use", *more_columns]
    index: pd.DataFrame = ds.dataset(list(files)).to_table(columns).to_pandas()
    return index


def read_rows(files: Sequence[str], rows: Sequence[int], columns: Sequence[str]) -> pa.Table:
    """More columns of some rows of the index."""
    hits = ds.dataset(list(files)).scanner(list(columns))
    return hits.take(list(rows)) if rows else hits.head(0)


def included(index: pd.DataFrame, exclusions: Exclusions) -> pd.DataFrame:
    forms, documents = (pa.array(index[name]).cast(pa.string()) for name in ("form", "document"))
    return index[exclusions.keeps(forms, documents)]
