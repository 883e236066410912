"""A study's findings as sentences, which the terminal and the report both print."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from metaphorlab.evaluation.folds import named_units
from metaphorlab.evaluation.selection import FULL_ENCODER, SELECTED
from metaphorlab.evaluation.ttests import ALPHA
from metaphorlab.evaluation.uncertainty import FEWEST_CLUSTERS
from metaphorlab.scan.differences import holm

Row = Mapping[str, Any]
# A gain in accuracy that is not worth doubling the labels for.
SMALL_GAIN = 0.01


def about_the_detector(
    scores: Mapping[tuple[str, ...], Row], lead: str, tested: pd.DataFrame, set_aside: pd.DataFrame
) -> list[str]:
    """Its accuracy, then whatever must be said in the same breath."""
    ours = scores[*SELECTED, lead]
    rows = "the test phrases" if lead == "fixed" else "phrases that it had not seen"
    said = [f"On {rows}, the detector was right {_accuracy(ours)}."]
    if full := scores.get((*FULL_ENCODER, lead)):
        said.append(
            "That is as a scan applies it. With the encoder on every whole sentence, as in "
            f"predict, it was right {_accuracy(full)}."
        )
    if not ours["auc_low"] > 0.5:
        said.append("These data do not show that the detector beats guessing.")
    counts = {unit: names.nunique() for unit, names in named_units(tested).items()}
    if few := [_these(n, unit) for unit, n in counts.items() if 0 < n < FEWEST_CLUSTERS]:
        said.append(f"Its intervals hold for {' and '.join(few)} only.")
    # Annotators differ on the hard phrases, so accuracy reads high without them.
    split = (set_aside[["votes_literal", "votes_metaphorical"]] > 0).all(axis=1)
    split &= ~set_aside["chosen"] & (set_aside["split"].eq("test") if lead == "fixed" else True)
    if count := int(split.sum()):
        halved = (ours["accuracy"] * ours["n"] + count / 2) / (ours["n"] + count)
        said.append(
            f"Annotators have yet to settle {count:,} more of the phrases; counting each as half "
            f"right makes the accuracy {halved:.1%}."
        )
    if new := scores.get((*SELECTED, "unseen-document")):
        said.append(f"On documents that it had not seen, it was right {_accuracy(new)}.")
    return said


def about_the_paper(paper: Row) -> str:
    return (
        f"The paper's method, with {paper['embedding']}, was right {paper['accuracy']:.1%} of the "
        "time."
    )


def _accuracy(row: Row) -> str:
    return (
        f"{row['accuracy']:.1%} of the time "
        f"(95% interval: {row['accuracy_low']:.1%} to {row['accuracy_high']:.1%})"
    )


def _these(count: int, unit: str) -> str:
    return f"this {unit}" if count == 1 else f"these {count} {unit}s"


def worth_of_more_labels(doubling: Row | None) -> str:
    if doubling is None:
        return "too few"
    if doubling["high"] < SMALL_GAIN:
        return "little"
    return "yes" if doubling["low"] > 0 else "unclear"


def embeddings_that_differ(ttests: Mapping[str, Row]) -> list[str]:
    """Those whose adjusted test passes Holm's correction for the number of embeddings."""
    p = {name: it["adjusted"]["permutation_p"] for name, it in ttests.items() if it["adjusted"]}
    corrected = dict(zip(p, holm(np.array(list(p.values()), float)), strict=True))
    return [name for name in sorted(p, key=p.__getitem__) if corrected[name] < ALPHA]
