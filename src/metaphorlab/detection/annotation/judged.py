"""The rows that users have judged: labelled, or set aside."""

from collections.abc import Sequence

import pandas as pd

SAMPLING_COLUMNS = ["sample", "drawn_from"]
COLUMNS = ["id", "sentence", "target", "target_start", "label", "scored", "source"]


def read_judged(files: Sequence[str], *more_columns: str) -> pd.DataFrame:
    """Tables with the phrases' columns, as one. A row that is set aside has no `label`."""
    columns = [*COLUMNS, *SAMPLING_COLUMNS, *more_columns]
    tables = [pd.read_parquet(file).reindex(columns=columns).astype(object) for file in files]
    judged = pd.concat([pd.DataFrame(columns=columns), *tables], ignore_index=True)
    texts = ["id", "sentence", "target", "source", *SAMPLING_COLUMNS]
    judged[texts] = judged[texts].fillna("").astype(str)
    return judged.astype({"label": float, "scored": bool})
