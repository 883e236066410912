"""Networks in place of kernels, from the phrases to the saved detector, on made-up vectors."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from metaphorlab.detector import network
from metaphorlab.detector.members import load_member
from metaphorlab.detector.saving import save_detector
from metaphorlab.evaluation.folds import write_folds
from metaphorlab.evaluation.members import write_member_scores
from metaphorlab.evaluation.selection import write_selection
from metaphorlab.features.methods import NETWORK
from metaphorlab.features.storing import PhraseVectors, write_phrase_vectors
from metaphorlab.phrases.labels import CLASSES
from metaphorlab.phrases.phrase import Phrase
from metaphorlab.phrases.storing import write_phrases

ROWS = 600


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(network, "FOR_ENCODERS", network.Recipe(16, 0.0, 40))
    monkeypatch.setattr("metaphorlab.evaluation.folds.MOST_ROWS_FOR_KERNELS", 100)
    monkeypatch.setattr("metaphorlab.evaluation.nesting.CURVE_POINTS", 0)

    def run(features, labels, function_words=()):
        phrases = [
            Phrase(f"s {row // 3}", "a", row, CLASSES[label], function_word=row in function_words)
            for row, label in enumerate(labels.tolist())
        ]
        write_phrases("phrases", phrases, [], {})
        blocks = {NETWORK: {NETWORK: features.astype(np.float32)}}
        write_phrase_vectors("e.parquet", {}, PhraseVectors(blocks, {"name": "e", "revision": ""}))
        write_folds("phrases", "folds", 1)
        write_member_scores("phrases", "folds", "e.parquet", "own", "e", 1, "nested")
        write_selection("phrases", "folds", ["nested"], "all", "selected", "selection", 1)
        return pd.read_parquet("selected")

    return run


def test_what_could_only_be_memorised_is_not_scored(study):
    random = np.random.default_rng(0)
    # The words of a sentence share their vector and their label.
    features = random.normal(size=(ROWS // 3, 100)).repeat(3, axis=0)
    study(features, (labels := random.integers(0, 2, ROWS // 3).repeat(3)))
    for scores in pd.read_parquet("nested")["scores"]:
        assert roc_auc_score(labels, scores) < 0.62


def test_marked_function_words_are_missed_and_teach_nothing(study, tmp_path):
    features = np.random.default_rng(0).normal(size=(ROWS, 4))
    features[:60] = [-1, 0, 0, 0]
    labels = ((features[:, 0] > 0) | (np.arange(ROWS) < 60)).astype(int)
    answers = study(features, labels, range(60))
    assert answers["fold"].nunique() == 5
    assert answers.query("function_word")["predicted"].tolist() == [0] * 60
    assert answers.query("~function_word").eval("label == predicted").mean() > 0.9

    (tmp_path / "d").mkdir()
    save_detector("phrases", None, "selection", ["e.parquet"], [], [], "d/detector.json", "en")
    (saved,) = json.loads((tmp_path / "d/detector.json").read_bytes())["members"]
    logits = load_member(saved, tmp_path / "d/members/0.npz").networks.logits(features).mean(axis=1)
    assert logits[0] < 0
    assert np.mean((logits > 0) == labels, where=np.arange(ROWS) >= 60) > 0.9
