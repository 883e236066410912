"""The tables that the evaluation's stages hand on."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from metaphorlab.atomic import atomic

PREDICTIONS = pa.schema(
    [
        ("embedding", pa.string()),
        ("method", pa.string()),
        ("split", pa.string()),
        ("fold", pa.int8()),
        ("row", pa.int64()),
        ("score", pa.float64()),  # a probability for `selected`, else above 0 for metaphorical
        ("predicted", pa.int8()),
        ("setting", pa.string()),  # what tuning chose in that fold
    ]
)
NESTED_SCORES = pa.schema(
    [
        ("embedding", pa.string()),
        ("method", pa.string()),
        ("split", pa.string()),
        ("fold", pa.int8()),
        ("penalty", pa.float64()),
        ("transfer", pa.float64()),
        ("scores", pa.list_(pa.float32())),  # for the split's rows: inner, out of fold, or NaN
    ]
)


def fold_predictions(
    model: tuple[str, str],
    split: str,
    fold: int,
    rows: np.ndarray,
    scores: np.ndarray,
    setting: str = "",
    threshold: float = 0.0,
) -> pd.DataFrame:
    values = (*model, split, fold, rows, scores, scores > threshold, setting)
    return pd.DataFrame(dict(zip(PREDICTIONS.names, values, strict=True))).astype(
        {"predicted": "int8"}
    )


def write_parquet(path: str | Path, table: pd.DataFrame, schema: pa.Schema | None = None) -> None:
    with atomic(path) as partial:
        table.to_parquet(partial, schema=schema, index=False)


def write_predictions(path: str | Path, folds: list[pd.DataFrame]) -> None:
    write_parquet(
        path, pd.concat(folds) if folds else PREDICTIONS.empty_table().to_pandas(), PREDICTIONS
    )
