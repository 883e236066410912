"""What the out-of-fold predictions show about a model."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

MISTAKES_OF_A_KIND = 8
MOST_POINTS = 2000


def confusion(answers: pd.DataFrame) -> list[list[int]]:
    """Counts by label, then by prediction."""
    cells = 2 * answers["label"] + answers["predicted"]
    return np.bincount(cells, minlength=4).reshape(2, 2).tolist()


def by_target(selected: pd.DataFrame, paper: pd.DataFrame) -> list[dict[Any, Any]]:
    def right(answers: pd.DataFrame) -> pd.Series:
        return (answers["label"] == answers["predicted"]).groupby(answers["target"]).mean()

    table = selected.groupby("target")["label"].agg(n="size", metaphorical="mean")
    table = table.assign(selected=right(selected), paper=right(paper)).reset_index()
    return table.sort_values(["n", "target"], ascending=[False, True]).to_dict("records")


def confident_mistakes(selected: pd.DataFrame) -> list[dict[Any, Any]]:
    wrong = selected[selected["label"] != selected["predicted"]].sort_values(["score", "row"])
    missed, flagged = wrong[wrong["label"] == 1], wrong[wrong["label"] == 0].iloc[::-1]
    rows = pd.concat([missed.head(MISTAKES_OF_A_KIND), flagged.head(MISTAKES_OF_A_KIND)])
    return [{**row, "parts": _around_target(row)} for row in rows.to_dict("records")]


def _around_target(row: Mapping[Any, Any]) -> tuple[str, str, str]:
    if pd.isna(row["target_start"]):
        return row["sentence"], "", ""
    text, start, end = row["sentence"], int(row["target_start"]), int(row["target_end"])
    return text[:start], text[start:end], text[end:]


def calibration_bins(selected: pd.DataFrame) -> pd.DataFrame:
    """Mean probability and share of metaphors, in bins of equal size."""
    count = int(np.clip(len(selected) // 50, 2, 10))
    bins = (selected["score"].rank(method="first") - 1) * count // len(selected)
    return selected.groupby(bins)[["score", "label"]].mean()


def gain_per_doubling(curve: Sequence[Mapping[str, float]]) -> float | None:
    """The slope of the learning curve's last three points."""
    if len(curve) < 3:
        return None
    sizes, accuracies = zip(*((p["labels"], p["accuracy"]) for p in curve[-3:]), strict=True)
    return float(np.polyfit(np.log2(sizes), accuracies, 1)[0])


def phrase_map(vectors: np.ndarray, phrases: pd.DataFrame) -> list[dict[Any, Any]]:
    """The phrases on their first two principal components, scaled from 0 to 1."""
    shown = phrases.iloc[np.random.default_rng(0).permutation(len(phrases))[:MOST_POINTS]]
    centred = vectors[shown["row"]] - vectors.mean(axis=0)
    places = centred @ np.linalg.eigh(centred.T @ centred)[1][:, [-1, -min(2, centred.shape[1])]]
    # A few stray phrases would squeeze the rest into a corner.
    low, high = np.percentile(places, [0.5, 99.5], axis=0)
    x, y = np.clip((places - low) / np.maximum(high - low, 1e-12), 0, 1).T
    return shown[["sentence", "label"]].assign(x=x, y=y).to_dict("records")
