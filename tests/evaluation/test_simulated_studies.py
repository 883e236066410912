"""Whole cross-validations, on vectors whose truth is known."""

import json

import numpy as np
import pandas as pd
import pytest
from evaluation.simulated import SCALE, share_of_runs
from scipy import stats

from metaphorlab.detector.kernels import scaled, similarity, take
from metaphorlab.detector.ridge import OFFSET, KernelRidge, Setting
from metaphorlab.evaluation.baselines import write_baselines
from metaphorlab.evaluation.folds import assign_folds, is_balanced_by_design, splits_of
from metaphorlab.evaluation.members import write_member_scores
from metaphorlab.evaluation.paper_method import write_svm_predictions
from metaphorlab.evaluation.selection import write_selection
from metaphorlab.evaluation.summary import write_summary
from metaphorlab.evaluation.ttests import write_ttests
from metaphorlab.features.methods import STATIC
from metaphorlab.features.storing import PhraseVectors, write_phrase_vectors


def phrases(labels, **columns):
    rows = range(len(labels))
    given = {"row": rows, "sentence": [f"φράση {row}" for row in rows], "label": np.int8(labels)}
    unset = {"scored": True, "chosen": False, "target": None, "split": None}
    return pd.DataFrame(given | unset | columns)


def study(folder, table, vectors, whole=False):
    """The summary, by method and split. Unless `whole`, only our own method is run."""
    table.to_parquet(folder / "phrases")
    assign_folds(table, 1).to_parquet(folder / "folds")
    blocks = {name: {name: vectors.astype("f4")} for name in ("mean", "weighted")}
    write_phrase_vectors(folder / "vectors", {}, PhraseVectors(blocks, None))
    given = folder / "phrases", folder / "folds"
    write_member_scores(*given, folder / "vectors", folder / "ours", "e", 1, folder / "nested")
    outputs = (folder / name for name in ("selected", "out_of_fold", "selection"))
    write_selection(*given, [folder / "nested"], *outputs, 1)
    if whole:
        write_svm_predictions(*given, folder / "vectors", folder / "svm", "e", 1, 1)
        write_baselines(*given, folder / "baselines", "el")
    parts = [folder / name for name in ["selected", *["svm", "baselines"] * whole]]
    outputs = (folder / name for name in ("summary", "by_fold", "comparisons", "predictions"))
    write_summary(*given, parts, *outputs, 1)
    return pd.read_csv(folder / "summary", sep="\t").set_index(["method", "split"]).sort_index()


def uses(random, rows, dimensions=4, noise=0.4):
    vectors = random.normal(size=(rows, dimensions))
    return vectors, vectors[:, 0] + random.normal(0, noise, rows) > 0


def with_hard_rows(random, drawn, chosen):
    vectors, labels = uses(random, drawn + 20 * chosen)
    rows = np.r_[np.arange(drawn), drawn + np.argsort(np.abs(vectors[drawn:, 0]))[:chosen]]
    return phrases(labels[rows], chosen=rows >= drawn), vectors[rows]


def test_chosen_rows_train_every_model_and_are_in_no_score_or_test(tmp_path):
    table, vectors = with_hard_rows(np.random.default_rng(0), 50, 40)
    summary = study(tmp_path, table, vectors, whole=True)
    assert set(summary["n"]) == {50}
    write_ttests(tmp_path / "phrases", tmp_path / "vectors", tmp_path / "t", tmp_path / "p", 1)
    assert json.loads((tmp_path / "p").read_text())["pooled"]["n"] == 50
    (split,) = splits_of(pd.read_parquet(tmp_path / "folds"), np.arange(90))
    assert all(set(range(50, 90)) <= set(fold.train) for fold in split.folds)

    before = pd.read_parquet(tmp_path / "predictions")
    threshold = json.loads((tmp_path / "selection").read_text())["threshold"]
    study(tmp_path, table.assign(label=table["label"] | table["chosen"]), vectors, whole=True)
    moved = before["score"] != pd.read_parquet(tmp_path / "predictions")["score"]
    assert set(before["method"][moved]) == {"selected", "mean", "tf-idf"}
    assert json.loads((tmp_path / "selection").read_text())["threshold"] == threshold


def test_a_few_random_rows_among_many_chosen_ones(tmp_path):
    table, vectors = with_hard_rows(np.random.default_rng(0), 12, 120)
    assert set(study(tmp_path, table, vectors)["n"]) == {12}


@pytest.mark.system
def test_accuracy_holds_once_sheets_have_chosen_rows(tmp_path):
    def trial(random):
        table, vectors = with_hard_rows(random, 120, 60)
        found = study(tmp_path, table, vectors).loc["selected", "random"]
        # The truth is the saved detector's accuracy on new rows.
        saved = json.loads((tmp_path / "selection").read_text())
        (member,), (new, answers) = saved["members"], uses(random, 20_000)
        blocks = {"weighted": scaled(np.vstack([vectors, new]).astype("f4"))}
        learnt, kernel = take(blocks, np.arange(180)), STATIC["weighted"].kernel
        model = KernelRidge(kernel, learnt, table["label"].to_numpy(), np.zeros(180, bool))
        weights = model.coefficients(Setting(member["penalty"], 1))
        scores = (similarity(kernel, blocks, learnt)[180:] + OFFSET) @ weights
        odds = np.exp(member["weight"] * scores + saved["intercept"])
        truth = np.mean((odds / (1 + odds) > saved["threshold"]) == answers)
        return found["accuracy"], truth, found["accuracy_low"] <= truth <= found["accuracy_high"]

    # Its coverage is too near the bound to judge by fewer than 300 runs.
    reported, truth, covered = share_of_runs("reported, true, covered", 300 // SCALE, trial)
    assert reported == pytest.approx(truth, abs=0.02) and covered >= 0.92


def test_topics_do_not_flatter_the_unseen_document_split(tmp_path):
    random = np.random.default_rng(0)
    documents = np.repeat(np.arange(30), 4)
    vectors = random.normal(size=(30, 20))[documents] + random.normal(0, 0.5, (120, 20))
    table = phrases(documents % 2, Document=[f"{each}.txt" for each in documents])
    summary = study(tmp_path, table, vectors).loc["selected"]
    assert summary.loc["random", "accuracy"] > 0.9 > summary.loc["unseen-document", "accuracy_high"]
    assert set(summary["allows_for"]) == {"documents"}


def target_majority(folder, labels, targets):
    table = phrases(labels, target=targets.astype(str))
    table.to_parquet(folder / "phrases")
    assign_folds(table, 1)[lambda it: it.columns.drop("unseen-target")].to_parquet(folder / "folds")
    write_baselines(folder / "phrases", folder / "folds", folder / "baselines", "el")
    found = pd.read_parquet(folder / "baselines").query("method == 'target-majority'")
    return np.mean(found["predicted"] == labels[found["row"]])


@pytest.mark.parametrize("each", [2, 6, 20])
def test_folds_do_not_teach_the_opposite_class_where_targets_are_balanced(tmp_path, each):
    rows = np.arange(24 * each)
    assert target_majority(tmp_path, rows % 2, rows // each) == 0.5


def test_coin_flips_are_not_taken_for_a_design():
    def trial(random):
        return [
            is_balanced_by_design(
                pd.Series(np.arange(20 * n) % n), random.integers(0, 2, 20 * n), 1
            )
            for n in (3, 24)
        ]

    few, many = share_of_runs("taken for a design, with 3 and 24 targets", 100, trial)
    assert few <= 0.07 and many == 0


@pytest.mark.system
def test_more_labels_are_not_said_to_be_useless_while_they_help(tmp_path):
    def trial(random):
        vectors, labels = uses(random, 240, dimensions=10, noise=0.6)
        study(tmp_path, phrases(labels), vectors)
        slope = json.loads((tmp_path / "selection").read_text())["doubling"]
        slopes.append(slope)
        return slope["gain"], slope["high"] < 0.01

    slopes = []
    gain, useless = share_of_runs("gain of a doubling, said to be useless", 25, trial)
    covered = np.mean([each["low"] <= gain <= each["high"] for each in slopes])
    print(f"covered: {covered}")
    assert gain > 0.015 and useless <= 0.07 and covered >= 0.92


def test_the_scores_against_hand_counts_and_students_test(tmp_path):
    random = np.random.default_rng(1)
    vectors, labels = uses(random, 120, noise=1)
    targets = np.arange(120) % 6
    labels[targets == 0] = True
    summary = study(tmp_path, phrases(labels, target=targets.astype(str)), vectors, whole=True)
    assert summary.loc[("majority", "random"), "accuracy"] == pytest.approx(labels.mean(), abs=1e-5)
    assert summary.loc[("majority", "random"), "balanced_accuracy"] == 0.5

    found = pd.read_parquet(tmp_path / "predictions").query("split == 'random'")
    right = found.assign(right=1.0 * (found["label"] == found["predicted"])).pivot(
        index="row", columns="method", values="right"
    )
    assert right["target-majority"][targets == 0].all()
    gains = right["selected"] - right["mean"]
    error = max(stats.sem(gains), stats.sem(gains.groupby(targets).mean()))
    paired = pd.read_csv(tmp_path / "comparisons", sep="\t").iloc[0]
    assert paired[["gain", "low", "high", "p"]].tolist() == pytest.approx(
        [
            gains.mean(),
            *stats.t.interval(0.95, 5, gains.mean(), error),
            2 * stats.t.sf(abs(gains.mean()) / error, 5),
        ],
        abs=1e-4,
    )
    curve = json.loads((tmp_path / "selection").read_text())
    half, whole = curve["learning_curve"][-2:]
    assert (half["labels"], whole["labels"]) == pytest.approx((48, 108), abs=1)
    assert whole["accuracy"] == pytest.approx(right["selected"].mean())
    sizes, accuracies = zip(
        *((it["labels"], it["accuracy"]) for it in curve["learning_curve"]), strict=True
    )
    assert curve["doubling"]["gain"] == pytest.approx(np.polyfit(np.log2(sizes), accuracies, 1)[0])
