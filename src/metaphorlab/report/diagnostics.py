"""What the out-of-fold predictions show about a model."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from metaphorlab.phrases.labels import CLASSES

MOST_POINTS = 2000
MOST_TARGETS = 500
CHARACTERS_EACH_SIDE = 140


def confusion(answers: pd.DataFrame) -> list[list[int]]:
    """Counts by label, then by prediction."""
    cells = 2 * answers["label"] + answers["predicted"]
    return np.bincount(cells, minlength=4).reshape(2, 2).tolist()


def by_target(selected: pd.DataFrame, paper: pd.DataFrame) -> list[dict[Any, Any]]:
    """Those with most phrases, the hardest first."""

    def right(answers: pd.DataFrame) -> pd.Series:
        return (answers["label"] == answers["predicted"]).groupby(answers["target"]).mean()

    table = selected.groupby("target")["label"].agg(n="size", metaphorical="mean")
    table = table.assign(selected=right(selected), paper=right(paper)).reset_index()
    table = table.nlargest(MOST_TARGETS, "n")
    return table.sort_values(["selected", "target"]).to_dict("records")


def mistakes(selected: pd.DataFrame) -> pd.DataFrame:
    """The most confident first, with the two kinds taking turns."""
    wrong = selected[selected["label"] != selected["predicted"]]
    turn = (wrong["score"] - wrong["label"]).abs().groupby(wrong["label"]).rank(ascending=False)
    return wrong.assign(turn=turn).sort_values(["turn", "label", "row"])


def mistakes_table(wrong: pd.DataFrame) -> pd.DataFrame:
    table = wrong[["source", "source_row", "target", "label", "score", "sentence"]]
    return table.assign(label=wrong["label"].map(CLASSES.__getitem__)).rename(
        columns={"source": "file", "source_row": "row", "score": "probability"}
    )


def excerpt(row: Mapping[Any, Any]) -> tuple[str, str, str]:
    """The text before the target, the target and the text after it, cut short if need be."""
    text, most = row["sentence"], CHARACTERS_EACH_SIDE
    if pd.isna(row.get("target_start")):
        return "", "", _head(text, 2 * most)
    start, end = int(row["target_start"]), int(row["target_end"])
    return _head(text[:start][::-1], most)[::-1], text[start:end], _head(text[end:], most)


def _head(text: str, most: int) -> str:
    return text if len(text) <= most else (text[:most].rpartition(" ")[0] or text[:most]) + " …"


def calibration_bins(selected: pd.DataFrame) -> pd.DataFrame:
    """Mean probability and share of metaphors, in bins of equal size."""
    count = int(np.clip(len(selected) // 50, 2, 10))
    bins = (selected["score"].rank(method="first") - 1) * count // len(selected)
    return selected.groupby(bins)[["score", "label"]].mean()


def phrase_map(vectors: np.ndarray, phrases: pd.DataFrame) -> pd.DataFrame:
    """The phrases on their first two principal components, scaled from 0 to 1."""
    shown = phrases.iloc[np.random.default_rng(0).permutation(len(phrases))[:MOST_POINTS]]
    centred = vectors[shown["row"]] - vectors[shown["row"]].mean(axis=0)
    places = centred @ np.linalg.eigh(centred.T @ centred)[1][:, [-1, -min(2, centred.shape[1])]]
    # A few stray phrases would squeeze the rest into a corner.
    low, high = np.percentile(places, [0.5, 99.5], axis=0)
    x, y = np.clip((places - low) / np.maximum(high - low, 1e-12), 0, 1).T
    return shown.assign(x=x, y=y).sort_values(["x", "row"])
