"""Cross-validating one embedding's methods, of which one may become a member of the detector."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from metaphorlab.detector.kernels import scaled, take
from metaphorlab.detector.network import fit_by_parts
from metaphorlab.detector.ridge import KernelRidge, Problem, Setting, settings_to_try
from metaphorlab.evaluation.folds import Fold, Split
from metaphorlab.evaluation.nesting import FINAL, problem, trials
from metaphorlab.evaluation.tables import (
    NESTED_SCORES,
    fold_predictions,
    write_parquet,
    write_predictions,
)
from metaphorlab.features.methods import NETWORK, PAPER, methods_of
from metaphorlab.features.storing import read_phrase_vectors
from metaphorlab.progress import progress


def tuned_scores(
    model: KernelRidge, problems: Sequence[Problem], labels: np.ndarray, has_extra: bool
) -> Iterator[tuple[Setting, np.ndarray]]:
    """For each fold, the setting with the least error inside it, and that setting's scores."""
    tried = {}
    for setting in settings_to_try(has_extra):
        fitted = model.at(setting)
        tried[setting] = [
            fitted.scores(each) for each in progress(problems, "folds", len(problems))
        ]
    for number, each in enumerate(problems):
        signs = 2 * labels[each.train] - 1
        errors = {s: np.nansum((tried[s][number][each.train] - signs) ** 2) for s in tried}
        best = min(errors, key=errors.__getitem__)
        yield best, tried[best][number]


def network_scores(
    features: np.ndarray, labels: np.ndarray, split: Split, fold: Fold, is_encoder: bool
) -> np.ndarray:
    """For the split's rows: out of fold for the test rows, inner for the training ones, or NaN."""
    train, test = fold
    networks, inner = fit_by_parts(
        features[train], labels[train], split.grouping.groups[train], is_encoder
    )
    scores = np.full(len(labels), np.nan, np.float32)
    scores[train] = inner
    if len(test):
        scores[test] = networks.logits(features[test]).mean(axis=1)
    return scores[split.rows]


def write_member_scores(
    phrases: str | Path,
    folds: str | Path,
    vectors: str | Path,
    predictions: str | Path,
    embedding: str,
    seed: int,
    nested: str | Path | None = None,
) -> None:
    """With `nested`, of the method that the detector may take. Without, of the plainer ones."""
    table = pd.read_parquet(phrases, columns=["label", "scored"])
    labels, scored = table["label"].to_numpy(), table["scored"].to_numpy()
    stored = read_phrase_vectors(vectors)
    # Methods are listed from the plainest on, and beside the last the others add nothing.
    *plainer, offered = stored.blocks
    whole, *curve = trials(pd.read_parquet(folds), seed)
    found, records = [], []
    for name in [offered] if nested else [name for name in plainer if name != PAPER]:
        blocks, is_encoder = stored.blocks[name], stored.encoder is not None
        if name != NETWORK:
            blocks = {key: scaled(block) for key, block in blocks.items()}
        for splits in [whole, *curve] if nested else [whole]:
            rows = splits[0].rows
            fits = [(split, n, fold) for split in splits for n, fold in enumerate(split.folds)]
            tuned: Iterable[tuple[Setting | None, np.ndarray]]
            if name == NETWORK:
                tuned = (
                    (None, network_scores(blocks[NETWORK], labels, split, fold, is_encoder))
                    for split, _, fold in progress(fits, "folds", len(fits))
                )
            else:
                problems = [problem(split, fold, scored, seed) for split, _, fold in fits]
                kernel = methods_of(is_encoder)[name].kernel
                model = KernelRidge(kernel, take(blocks, rows), labels[rows], ~scored[rows])
                tuned = tuned_scores(model, problems, labels[rows], has_extra=not scored.all())
            for (split, number, fold), (setting, scores) in zip(fits, tuned, strict=True):
                chosen = setting or (None, None)
                records.append((embedding, name, split.name, number, *chosen, scores))
                if name != PAPER and splits is whole and split.name != FINAL:
                    answers = fold.test, scores[fold.test], str(setting or "")
                    found.append(fold_predictions((embedding, name), split.name, number, *answers))
    write_predictions(predictions, found)
    if nested:
        write_parquet(nested, pd.DataFrame(records, columns=NESTED_SCORES.names), NESTED_SCORES)
