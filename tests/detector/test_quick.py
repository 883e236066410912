import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

from metaphorlab.detector import quick
from metaphorlab.evaluation.folds import write_folds
from metaphorlab.evaluation.members import write_member_scores
from metaphorlab.evaluation.selection import write_selection
from metaphorlab.features.contextual import WORDS_AFTER, WORDS_BEFORE, windows_of
from metaphorlab.features.storing import PhraseVectors, write_phrase_vectors


def test_a_window_counts_words_and_keeps_the_punctuation_between_them():
    sentence = "« α β γ δ ε ζ η , θ ι ΣΤΟΧΟΣ, κ λ — μ ν ξ ο π ρ σ τ ."
    start = sentence.index("ΣΤΟΧΟΣ")
    ((text, left, right),) = windows_of([(sentence, start, start + 6)])
    assert text == "γ δ ε ζ η , θ ι ΣΤΟΧΟΣ, κ λ — μ ν ξ ο π ρ"
    assert text[left:right] == "ΣΤΟΧΟΣ"
    whole = [("« Έκοψε το ψωμί ! »", 2, 7), (sentence, None, None)]
    assert windows_of(whole) == whole


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("αb  ,\n", max_size=90), st.text("αb ,", min_size=1, max_size=5), st.text("αb  ,"))
def test_a_window_holds_its_target_whatever_the_text(before, target, after):
    ((text, left, right),) = windows_of(
        [(before + target + after, len(before), len(before + target))]
    )
    assert text[left:right] == target
    assert before.endswith(text[:left])
    assert after.startswith(text[right:])
    counts = [
        sum(any(map(str.isalpha, w)) for w in it.split()) for it in (text[:left], text[right:])
    ]
    assert counts[0] <= WORDS_BEFORE + 1
    assert counts[1] <= WORDS_AFTER + 1


def test_the_margin_keeps_the_promised_share_of_the_gain_on_new_rows():
    random = np.random.default_rng(0)
    cheap, more = random.normal(0, 1.5, (2, 100_000))
    first, second = expit(cheap / 1.17), expit(cheap + more)
    labels = random.random(len(first)) < second
    asked = quick.is_unsure(first, 0.5, quick.fit_margin(first[:5000], second[:5000], 0.5))
    low, mixed, high = (
        ((it > 0.5) == labels)[5000:].mean()
        for it in (first, np.where(asked, second, first), second)
    )
    assert (mixed - low) / (high - low) == pytest.approx(1 - quick.GAIN_FORGONE, abs=0.05)
    assert asked.mean() < 0.65


def test_an_encoder_that_changes_nothing_is_not_asked_but_for_abstentions():
    first = np.array([0.1, 0.45, 0.9])
    margin = quick.fit_margin(first, first, 0.5)
    assert quick.is_unsure(np.r_[first, np.nan], 0.5, margin).tolist() == [0, 0, 0, 1]


def selected(folder, labels, names):
    """Cross-validate made-up vectors, on the folds that are already in the folder, if any."""
    truth = np.arange(len(labels)) % 2
    rows = np.arange(len(labels))
    table = pd.DataFrame({"row": rows, "sentence": [f"λέξη {'α' * row}" for row in rows]})
    table = table.assign(label=labels, scored=True, chosen=False, target=None, split=None)
    table.to_parquet(folder / "phrases")
    given = folder / "phrases", folder / "folds"
    if not given[1].exists():
        write_folds(*given, 1)
    for seed, (name, skill) in enumerate(names.items()):
        block = np.random.default_rng(seed).normal(size=(len(rows), 3)) + skill * truth[:, None]
        vectors = PhraseVectors({"mean": {"mean": block.astype(np.float32)}}, None)
        write_phrase_vectors(folder / "vectors", {"row": rows}, vectors)
        nested = folder / f"{name}.parquet"
        write_member_scores(*given, folder / "vectors", folder / "unused", nested.stem, 1, nested)
    nested = [folder / f"{name}.parquet" for name in names if "/" not in name]
    outputs = [folder / name for name in ("all", "selected", "selection")]
    write_selection(*given, nested, *outputs, 1, windows=[folder / "windows/encoder.parquet"])
    return pd.read_parquet(outputs[0]).set_index(["method", "row"]).sort_index()


def test_the_selected_row_is_the_scans_and_sees_no_test_label(tmp_path):
    labels, names = np.arange(56) % 2, {"static": 1.2, "encoder": 4, "windows/encoder": 1.5}
    found = selected(tmp_path, labels, names)
    ours, full = found.loc["selected"], found.loc["full-encoder"]
    assert (ours["predicted"] == labels).mean() < (full["predicted"] == labels).mean() == 1
    assert 0 < json.loads((tmp_path / "selection").read_bytes())["quick"]["asked"] < 0.8
    assert pd.read_parquet(tmp_path / "selected").sort_values("row")["probability"].tolist() == (
        ours["score"].tolist()
    )
    tested = (ours["fold"] == 0).to_numpy()
    again = selected(tmp_path, np.where(tested, 1 - labels, labels), names).loc["selected"]
    assert again["score"][tested].tolist() == pytest.approx(ours["score"][tested].tolist())
    assert again["score"][~tested].tolist() != pytest.approx(ours["score"][~tested].tolist())
