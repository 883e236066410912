import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import StratifiedGroupKFold

from metaphorlab.evaluation import nesting
from metaphorlab.evaluation.folds import assign_folds, splits_of
from metaphorlab.evaluation.members import write_member_scores
from metaphorlab.evaluation.paper_method import write_svm_predictions
from metaphorlab.evaluation.selection import write_selection
from metaphorlab.evaluation.splitter import GroupSplitter
from metaphorlab.features.storing import PhraseVectors, write_phrase_vectors

ROWS = 300
VECTORS = np.random.default_rng(0).normal(size=(ROWS, 10)).astype("f4")
LABELS = (VECTORS[:, 0] > 0).astype("int8")


def phrases(labels=LABELS, **columns):
    sentences = [f"φράση {row % 280}" for row in range(ROWS)]
    sentences[299] = "ΦΡΑΣΗ  7."
    given = {"row": range(ROWS), "sentence": sentences, "label": labels, "scored": True}
    given["chosen"] = False
    return pd.DataFrame(
        {**given, "target": [f"v{r % 13}" for r in range(ROWS)], "split": None, **columns}
    )


def splits(table):
    return {s.name: s for s in splits_of(assign_folds(table, 1), np.arange(ROWS))}


def test_folds_share_no_sentence_and_unseen_ones_no_target():
    found, copy = splits(phrases()), np.r_[np.arange(299) % 280, 7]
    assert list(found) == ["random", "unseen-target"]
    for name, split in found.items():
        assert sorted(np.concatenate([fold.test for fold in split.folds])) == list(range(ROWS))
        for train, test in split.folds:
            assert not set(copy[train]) & set(copy[test])
            assert bool(set(train % 13) & set(test % 13)) == (name == "random")
    assert all(abs(LABELS[f.test].mean() - LABELS.mean()) < 0.05 for f in found["random"].folds)


def test_a_given_split_is_kept_and_extra_rows_are_never_tested():
    given = ["test"] * 50 + ["train"] * 250
    found = splits(phrases(split=given, scored=np.arange(ROWS) < 250, target=None))
    assert list(found) == ["random", "fixed"]
    assert found["fixed"].folds[0].test.tolist() == list(range(50))
    assert max(fold.test.max() for fold in found["random"].folds) == 249
    assert all(275 in fold.train for fold in found["random"].folds)


@pytest.mark.parametrize("name", ["random", "unseen-target"])
def test_inner_folds_leave_out_what_outer_ones_would(name):
    split = splits(phrases())[name]
    train = split.folds[0].train
    inner = nesting.problem(split, split.folds[0], np.ones(ROWS, bool), 1)
    groups = [(np.array([row]), 1) for row in inner.singles] + list(inner.groups)
    assert sorted(np.concatenate([rows[:count] for rows, count in groups])) == list(train)
    for rows, count in groups:
        assert set(train) - set(rows) == set(split.grouping.hold_out(train, rows[:count]).train)


def cross_validate(folder, labels, folds=None):
    table = phrases(labels)
    table.to_parquet(folder / "phrases")
    (assign_folds(table, 1) if folds is None else folds).to_parquet(folder / "folds")
    blocks = {"mean": {"mean": VECTORS}, "weighted": {"weighted": VECTORS}}
    write_phrase_vectors(folder / "vectors", {}, PhraseVectors(blocks, None))
    given = folder / "phrases", folder / "folds"
    write_svm_predictions(*given, folder / "vectors", folder / "svm", "e", 1, 1)
    write_member_scores(*given, folder / "vectors", folder / "ours", "e", 1, folder / "nested")
    write_selection(*given, [folder / "nested"], *(folder / n for n in ("selected", "a", "b")), 1)
    found = pd.concat(pd.read_parquet(folder / name) for name in ("svm", "ours", "selected"))
    return found.assign(right=found["predicted"] == labels[found["row"]])


def test_shuffled_labels_score_at_chance(tmp_path):
    shuffled = cross_validate(tmp_path, np.random.default_rng(3).permutation(LABELS))
    assert shuffled.groupby(["method", "split"])["right"].mean().between(0.4, 0.6).all()


def test_a_folds_own_labels_do_not_touch_its_predictions(tmp_path):
    folds = assign_folds(phrases(), 1)
    real = cross_validate(tmp_path, LABELS, folds)
    assert (real.groupby(["method", "split"])["right"].mean() > 0.85).all()
    flipped = cross_validate(tmp_path, np.where(folds["random"] == 0, 1 - LABELS, LABELS), folds)
    tested = ((real["split"] == "random") & (real["fold"] == 0)).to_numpy()
    assert real["score"][tested].tolist() == flipped["score"][tested].tolist()
    assert (real["score"][~tested].to_numpy() != flipped["score"][~tested].to_numpy()).all()


def test_the_threshold_leans_towards_the_rarer_class(tmp_path):
    labels = (VECTORS[:, 0] + VECTORS[::-1, 1] > 1.2).astype("int8")
    found = cross_validate(tmp_path, labels).query("method == 'selected' and split == 'random'")
    halfway = (0.5 + labels.mean()) / 2
    assert found.loc[found["predicted"] == 1, "score"].min() == pytest.approx(halfway, abs=0.03)
    assert found.loc[found["predicted"] == 0, "score"].max() == pytest.approx(halfway, abs=0.03)


@pytest.mark.parametrize("seed", range(8))
def test_the_folds_are_those_of_scikit_learn(seed):
    generator = np.random.default_rng(seed)
    groups = generator.integers([20, 400][seed % 2], size=ROWS)
    labels = generator.random(ROWS) < generator.uniform(0.1, 0.6)
    ours, theirs = (
        kind([3, 10][seed // 4], shuffle=True, random_state=seed).split(groups, labels, groups)
        for kind in (GroupSplitter, StratifiedGroupKFold)
    )
    assert [test.tolist() for _, test in ours] == [test.tolist() for _, test in theirs]
