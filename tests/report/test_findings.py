import numpy as np
import pandas as pd
import pytest
import yaml
from sklearn.calibration import calibration_curve

from metaphorlab.config.study import parse_study
from metaphorlab.report import diagnostics, findings
from metaphorlab.report.study_report import as_config


def test_calibration_against_scikit_learn():
    random = np.random.default_rng(0)
    scores = random.random(300)
    labels = (random.random(300) < scores**2) * 1
    bins = diagnostics.calibration_bins(pd.DataFrame({"score": scores, "label": labels}))
    expected = calibration_curve(labels, scores, n_bins=6, strategy="quantile")
    assert pytest.approx(np.array(expected)) == bins[["label", "score"]].to_numpy().T


@pytest.mark.parametrize(
    "p, passed", [((0.02, 0.3, 0.4), ""), ((0.04, 0.01, 0.02), "bca"), ((0.03, 0.04, 0.01), "c")]
)
def test_the_verdict_allows_for_every_embedding(p, passed):
    tests = {name: {"adjusted": {"permutation_p": it}} for name, it in zip("abc", p, strict=True)}
    assert findings.embeddings_that_differ(tests) == list(passed)


@pytest.mark.parametrize(
    "low, high, worth", [(-0.03, 0.03, "unclear"), (0.001, 0.008, "little"), (0.01, 0.05, "yes")]
)
def test_more_labels_are_worth_little_only_if_the_most_that_they_could_add_is(low, high, worth):
    assert findings.worth_of_more_labels({"low": low, "high": high}) == worth


def test_a_long_sentence_is_cut_around_its_target():
    sentence = "πριν " * 300 + "έκοψε" + "χ" * 900
    before, word, after = diagnostics.excerpt(
        {"sentence": sentence, "target_start": 1500, "target_end": 1505}
    )
    assert before.startswith("… πριν") and word == "έκοψε" and len(before + after) < 290


def test_of_many_targets_those_with_most_phrases_are_listed(monkeypatch):
    monkeypatch.setattr(diagnostics, "MOST_TARGETS", 2)
    answers = pd.DataFrame({"target": list("aabccc"), "label": 1, "predicted": [1, 1, 0, 1, 0, 0]})
    assert [row["target"] for row in diagnostics.by_target(answers, answers)] == ["c", "a"]


def test_the_settings_give_the_same_study():
    table = {"path": "a.csv", "columns": {"split": None}, "labels": {"yes": "literal"}}
    config = {"language": "no", "phrases": [table, {"dataset": "moh-x"}], "methods": []}
    config |= {"corpus": [2020, "https://example.org/a.zip"], "fold_seed": 0, "targets": ["no"]}
    study = parse_study(config)
    assert parse_study(yaml.safe_load(as_config(study))) == study
    assert parse_study(study.model_dump(mode="json")) == study


def said_of(right, targets=24, unsettled=0):
    row = {"n": len(right), "accuracy": right.mean(), "accuracy_low": 0, "accuracy_high": 1}
    scores = {("combined", "selected", "random"): row | {"auc_low": 0.8}}
    tested = pd.DataFrame({"target": np.arange(len(right)) % targets})
    votes = {"votes_literal": 1, "votes_metaphorical": 1, "chosen": False}
    return findings.about_the_detector(
        scores, "random", tested, pd.DataFrame(votes, range(unsettled))
    )


def test_under_five_targets_say_nothing_about_others():
    assert said_of(np.ones(20), 3)[1:] == ["Its intervals hold for these 3 targets only."]
    assert said_of(np.ones(20), 5)[1:] == []


def test_counting_unsettled_rows_half_gives_the_accuracy_against_one_annotator():
    random = np.random.default_rng(0)
    noise = random.normal(size=(3, 5000)) * [[0.4], [0.4], [0.7]]
    first, second, detector = random.normal(size=5000) + noise > 0
    truth, right = np.mean(detector == first), (detector == first)[first == second]
    halved = said_of(right, unsettled=np.sum(first != second))[1].split()[-1]
    assert right.mean() > truth + 0.02 and float(halved[:-2]) / 100 == pytest.approx(
        truth, abs=0.01
    )
