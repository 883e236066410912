"""Which rows train and which are tested, for every model alike."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from metaphorlab.errors import UserError
from metaphorlab.evaluation.tables import write_parquet
from metaphorlab.features.methods import MOST_ROWS_FOR_KERNELS
from metaphorlab.phrases.checking import FOLDS
from metaphorlab.text.copies import sentence_key

# An outer fold, an inner fold and something left to learn from.
FEWEST_GROUPS = 3
# Networks are fitted anew for each fold, and so many rows are measured well by fewer.
FOLDS_OF_MANY = 5
# Targets are balanced by design if their shares of metaphors vary under a quarter as much as
# chance would make them, and chance would seldom make them so alike.
BALANCED_SPREAD, BALANCED_P, SHUFFLES = 0.25, 0.05, 999
_SPLITS = {
    "random": "sentence_id",
    "unseen-target": "target_id",
    "unseen-document": "document_id",
    "fixed": "sentence_id",
}
"""The column that each split groups rows by."""


class Fold(NamedTuple):
    train: np.ndarray
    test: np.ndarray


@dataclass(frozen=True)
class Grouping:
    """What may never be on both sides of a fold: a group, and a sentence."""

    groups: np.ndarray
    sentences: np.ndarray
    barred: np.ndarray | None = None
    """Rows that nothing learns from."""

    def hold_out(self, rows: np.ndarray, test: np.ndarray) -> Fold:
        """Test `test`, and train on those of `rows` that share no group or sentence with it."""
        shared = np.isin(self.groups[rows], self.groups[test])
        shared |= np.isin(self.sentences[rows], self.sentences[test])
        if self.barred is not None:
            shared |= self.barred[rows]
        return Fold(rows[~shared], test)

    def divide(
        self, rows: np.ndarray, labels: np.ndarray, parts: int, seed: int
    ) -> list[np.ndarray]:
        """Cut `rows` into parts of whole groups, with like shares of each class."""
        from metaphorlab.evaluation.splitter import GroupSplitter

        groups, classes = self.groups[rows], labels[rows]
        parts = min(parts, len(np.unique(groups)), int(np.bincount(classes, minlength=1).max()))
        if parts < 2:
            return []
        splitter = GroupSplitter(parts, shuffle=True, random_state=seed)
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # a rare class
            return [rows[part] for _, part in splitter.split(rows, classes, groups) if len(part)]

    def folds(self, rows: np.ndarray, labels: np.ndarray, count: int, seed: int) -> list[Fold]:
        return [self.hold_out(rows, test) for test in self.divide(rows, labels, count, seed)]


def sentence_ids(sentences: Sequence[str]) -> np.ndarray:
    """One number for all copies of a sentence, whatever their case, accents or punctuation."""
    keys = [sentence_key(each) for each in sentences]
    return pd.factorize(np.array(keys, dtype=object))[0]


def rows_to_test(phrases: pd.DataFrame) -> np.ndarray:
    """All but the extra training data, and the rows that were chosen for being instructive."""
    return np.flatnonzero(phrases["scored"] & ~phrases["chosen"])


def function_words(phrases: pd.DataFrame) -> np.ndarray:
    """Marked words that are no content words. New text's are never judged, so these are missed.

    All are metaphors, as the literal ones have no rows: a model would learn them too easily.
    """
    return phrases.reindex(columns=["function_word"], fill_value=False).to_numpy(bool)[:, 0]


def named_units(phrases: pd.DataFrame) -> dict[str, pd.Series]:
    """Each row's target and document, or null. Tables may spell the header in any case."""
    documents = pd.Series(None, phrases.index, object)
    for name in phrases.columns[phrases.columns.str.lower() == "document"]:
        documents = documents.where(documents.notna(), phrases[name].mask(phrases[name] == ""))
    return {"target": phrases["target"], "document": documents}


def _unit_ids(names: pd.Series, sentences: np.ndarray) -> np.ndarray:
    """One number for each name; a row without one is grouped by its sentence."""
    ids = pd.factorize(names)[0]
    return np.where(ids < 0, ids.max() + 1 + sentences, ids)


def assign_folds(phrases: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Each row's ids, and its test fold in each split (-1: never tested)."""
    sentences, labels = sentence_ids(phrases["sentence"].tolist()), phrases["label"].to_numpy()
    units, tested = named_units(phrases), rows_to_test(phrases)
    ids = {unit: _unit_ids(names, sentences) for unit, names in units.items()}
    table = phrases[["row", "chosen"]].assign(
        function_word=function_words(phrases),
        sentence_id=sentences,
        target_id=ids["target"],
        document_id=ids["document"],
    )
    count = FOLDS if len(tested) <= MOST_ROWS_FOR_KERNELS else FOLDS_OF_MANY
    parts = []
    if is_balanced_by_design(units["target"].iloc[tested], labels[tested], seed):
        parts = _divide_each_target(tested, labels, ids["target"], sentences, seed)
    if len(parts) < FEWEST_GROUPS:
        parts = Grouping(sentences, sentences).divide(tested, labels, count, seed)
    if len(parts) < FEWEST_GROUPS:
        raise UserError("the phrases hold too few different sentences; label more of them.")
    table["random"] = _numbered(parts, len(table))
    for unit, names in units.items():
        if names.iloc[tested].nunique() >= FEWEST_GROUPS:
            parts = Grouping(ids[unit], sentences).divide(tested, labels, count, seed)
            if len(parts) >= FEWEST_GROUPS:
                table[f"unseen-{unit}"] = _numbered(parts, len(table))
    fixed = tested[phrases["split"].iloc[tested].eq("test").fillna(False).to_numpy(bool)]
    if 0 < len(fixed) < len(tested):
        table["fixed"] = _numbered([fixed], len(table))
    return table


def is_balanced_by_design(targets: pd.Series, labels: np.ndarray, seed: int) -> bool:
    """Whether the targets' shares of metaphors are too alike for the rows to be a sample."""
    ids = pd.factorize(targets)[0]
    if ids.max() < 1 or (ids < 0).mean() > 0.5:
        return False
    sizes, found = np.bincount(ids[ids >= 0]), np.bincount(ids[ids >= 0], labels[ids >= 0])
    by_chance = np.random.default_rng(seed).multivariate_hypergeometric(
        sizes, int(found.sum()), SHUFFLES
    )
    expected = sizes * found.sum() / sizes.sum()
    spread, *others = ((np.vstack([found, by_chance]) - expected) ** 2 / sizes).sum(axis=1)
    as_alike = np.mean(np.array(others) <= spread + 1e-9)
    return bool(spread < BALANCED_SPREAD * np.mean(others) and as_alike < BALANCED_P)


def _divide_each_target(
    rows: np.ndarray, labels: np.ndarray, targets: np.ndarray, sentences: np.ndarray, seed: int
) -> list[np.ndarray]:
    """Parts that leave each target's share of metaphors as it is.

    Otherwise, testing a target's metaphors would leave more of its literal rows to learn from.
    """
    table = pd.DataFrame({"sentence": sentences, "target": targets, "label": labels}).iloc[rows]
    table = table.sample(frac=1, random_state=seed).drop_duplicates("sentence")
    by_class = table.groupby(["target", "label"])
    # A target with three metaphors goes into three parts, and the next target into the next ones.
    widths = by_class.size().groupby("target").min().clip(upper=FOLDS)
    start, width = (table["target"].map(each) for each in (widths.cumsum(), widths))
    places = ((start + by_class.cumcount() % width - width) % FOLDS).set_axis(table["sentence"])
    numbers = places[sentences[rows]].to_numpy()
    return [rows[numbers == number] for number in np.unique(numbers)]


def _numbered(parts: list[np.ndarray], rows: int) -> np.ndarray:
    numbers = np.full(rows, -1, np.int8)
    for number, part in enumerate(parts):
        numbers[part] = number
    return numbers


class Split(NamedTuple):
    name: str
    grouping: Grouping
    rows: np.ndarray
    """All the rows that its folds draw on, in order."""
    folds: list[Fold]


def splits_of(table: pd.DataFrame, rows: np.ndarray) -> Iterator[Split]:
    """The splits that `assign_folds` recorded, training on `rows`."""
    sentences = table["sentence_id"].to_numpy()
    for name in table.columns.intersection(list(_SPLITS)):
        grouping = Grouping(table[_SPLITS[name]].to_numpy(), sentences, function_words(table))
        numbers = table[name].to_numpy()
        tests = [np.flatnonzero(numbers == number) for number in range(numbers.max() + 1)]
        yield Split(name, grouping, rows, [grouping.hold_out(rows, test) for test in tests])


def write_folds(phrases: str | Path, output: str | Path, seed: int) -> None:
    write_parquet(output, assign_folds(pd.read_parquet(phrases), seed))
