"""Drawing a target's random rows, so that those of all sheets add up to one random sample."""

import zlib
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pandas as pd


class Draw(NamedTuple):
    random: pd.DataFrame
    """In random order, so that any first part is a random sample too."""
    choosable: pd.DataFrame
    """In random order: the hits that may be chosen without biasing a later sample."""


def reserve(hits: pd.DataFrame, target: str, seed: int) -> pd.Series:
    """Mark a random half of a target's hits, the same half for every sheet.

    No sentence is shown twice, so choosing the hardest ones anywhere would leave later random
    samples with the easy ones. They are chosen from this half, and samples drawn from the other.
    """
    generator = np.random.default_rng([seed, zlib.crc32(target.encode())])
    return pd.Series(generator.permutation(len(hits)) % 2 == 1, index=hits.index)


def draw(
    hits: pd.DataFrame,
    reserved: pd.Series,
    count: int,
    to_choose: int,
    seen: Collection[str],
    any_chosen: bool,
    generator: np.random.Generator,
) -> Draw:
    """Draw different uses of one target, in sentences whose keys are not in `seen`.

    Of `count` rows, room is left for `to_choose`, as far as the reserve can fill it.
    """
    unseen = hits[~hits["text"].isin(seen)].assign(reserved=lambda some: reserved[some.index])
    shuffled = unseen.sample(frac=1, random_state=generator)
    # A use that is repeated in the texts stays out of the reserve if any copy of it does.
    queue = shuffled.sort_values("reserved", kind="stable").drop_duplicates("use")
    room = min(to_choose, int(queue["reserved"].sum()))
    random = (queue[~queue["reserved"]] if any_chosen else queue).head(count - room)
    return Draw(random, queue[queue["reserved"]].drop(random.index, errors="ignore"))
