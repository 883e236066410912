import numpy as np
import pytest
from rate_simulation import Design, corpus, measure, measure_focus
from scipy.stats import binomtest, linregress

from metaphorlab.scan.differences import Difference, holm, standardised
from metaphorlab.scan.estimator import Cells, Labelled, estimate_share


def sample(ones, labels=None, scores=None, documents=None, strata=None):
    """The first hits are the labelled ones. Unless told, each is a document."""
    ones, count = np.asarray(ones, float), len(ones)
    scores = np.zeros(count) if scores is None else scores
    documents = np.arange(count) if documents is None else documents
    strata = np.zeros(count, int) if strata is None else np.asarray(strata)
    every = np.ones(count)
    rows = Labelled(every, ones, every, scores, documents, strata, every > 0, strata)
    return rows.only(np.arange(labels or count)), Cells(every, scores, documents, strata)


def tally(ones, count, first=0):
    return sample(np.arange(count) < ones, documents=first + np.arange(count))


@pytest.mark.parametrize(
    "design",
    [Design(5, 0.02, 1200), Design(5, 0.5), Design(30, 0.2), Design(300, 0.02)],
    ids=lambda design: str(design[:3]),
)
def test_intervals_cover_and_tests_keep_their_level(design):
    """With 250 runs, the bounds allow for noise; benchmarks/rates.py has the whole grid."""
    found = measure(design, 250)
    assert min(found["covered"], found["density"]) >= 0.92
    assert max(found["rejected"], found["standardised"]) <= 0.08
    assert abs(found["bias"]) < 0.01


@pytest.mark.parametrize("labelled", [60, 720])
def test_intervals_from_a_sheet_with_a_focus_cover(labelled):
    found = measure_focus(Design(30, 0.3, 720, targets=24, gap=1), labelled, 120)
    assert found.pop("left_out") == 0
    assert min(found.values()) >= 0.92


def test_a_detector_trained_on_balanced_phrases_does_no_harm_at_a_low_rate():
    found = measure(Design(30, 0.03), 250)
    assert found["error_ratio"] < 1.01
    assert found["false_zero"] == 0


def test_useless_scores_do_no_harm_and_good_ones_help():
    assert measure(Design(30, 0.3, skill=0), 150)["error_ratio"] < 1.02
    assert measure(Design(30, 0.3), 100)["error_ratio"] < 0.9


def test_standardising_removes_a_difference_of_verbs_and_keeps_a_real_one():
    verbs = measure(Design(30, 0.3, 400, other_verbs=True), 150)
    assert verbs["standardised"] < 0.09 and verbs["rejected"] > 0.2
    assert measure(Design(30, 0.3, 400, gap=1.5), 50)["standardised"] > 0.6


@pytest.mark.parametrize("documents", [1, 2, 3])
def test_a_few_documents_give_an_interval_for_those_texts_only(documents):
    design = Design(documents, 0.3)
    first, _ = corpus(np.random.default_rng(0), design)[0]
    assert estimate_share(*first).of_clusters is None
    assert measure(design, 100)["covered"] >= 0.9


def test_without_scores_or_shared_documents_it_is_wilsons_interval():
    assert estimate_share(*tally(120, 500)).estimate() == pytest.approx(
        (0.24, *binomtest(120, 500).proportion_ci(method="wilson")), abs=1e-3
    )


def test_with_many_labels_it_is_the_regression_estimate():
    generator = np.random.default_rng(0)
    scores = generator.random(20_000)
    ones = generator.random(20_000) < 0.1 + 0.6 * scores
    line = linregress(scores[:2000], ones[:2000])
    value = estimate_share(*sample(ones, 2000, scores)).value
    assert value == pytest.approx(line.intercept + line.slope * scores.mean(), abs=1e-4)
    assert value != pytest.approx(ones[:2000].mean(), abs=5e-4)


def test_a_difference_has_newcombes_interval_and_a_p_that_agrees_with_it():
    first, second = (estimate_share(*tally(*it)) for it in ((280, 400, 0), (300, 500, 400)))
    (low, high), (other_low, other_high) = (
        binomtest(*it).proportion_ci(method="wilson") for it in ((280, 400), (300, 500))
    )
    down, up = np.hypot(0.7 - low, other_high - 0.6), np.hypot(high - 0.7, 0.6 - other_low)
    difference = Difference.between(first, second)
    assert difference.estimate() == pytest.approx((0.1, 0.1 - down, 0.1 + up), abs=1e-3)
    assert difference.estimate(difference.p()).low == pytest.approx(0, abs=1e-5)


def test_groups_in_the_same_documents_are_compared_within_them():
    generator = np.random.default_rng(0)
    documents = np.arange(4000) % 10
    rates = np.linspace(0.1, 0.8, 10)[documents]
    first, second, apart = (
        estimate_share(*sample(generator.random(4000) < rates + gap, documents=documents + shift))
        for gap, shift in ((0.1, 0), (0, 0), (0, 10))
    )
    assert Difference.between(first, second).p() < 0.01
    assert Difference.between(first, apart).p() > 0.2


def test_the_standardised_difference_is_mantel_and_haenszels():
    first = sample([1] * 60 + [0] * 20 + [1] * 5 + [0] * 15, strata=[0] * 80 + [1] * 20)
    second = sample([1] * 10 + [0] * 10 + [1] * 6 + [0] * 54, strata=[0] * 20 + [1] * 60)
    one, other, _ = standardised(first, second)
    assert one.value - other.value == pytest.approx(np.average([0.25, 0.15], weights=[16, 15]))


def test_the_labels_lacking_are_those_of_a_power_calculation():
    """Textbooks give 388 a group to tell 50% from 40%; Student's t asks for a few more."""
    shares = (estimate_share(*tally(*it)) for it in ((50, 100, 0), (40, 100, 100)))
    difference, labels = Difference.between(*shares), np.array([100.0, 100.0])
    lacking = difference.labels_lacking(labels, np.array([1e6, 1e6]), 0.05)
    assert lacking == pytest.approx(2 * 288, rel=0.1)
    assert difference.labels_lacking(labels, np.array([50, 50]), 0.05) == np.inf


def test_holms_correction():
    corrected = holm(np.array([0.04, np.nan, 0.01, 0.03, 0.6]))
    assert corrected == pytest.approx([0.09, np.nan, 0.04, 0.09, 0.6], nan_ok=True)


@pytest.mark.parametrize("label", [0.0, 1.0])
@pytest.mark.parametrize("documents", [1, 12])
def test_a_small_sample_that_agrees_with_the_detector_still_leaves_doubt(label, documents):
    same = np.full(600, label)
    estimate = estimate_share(*sample(same, 12, same, np.arange(600) % documents)).estimate()
    assert 0 <= estimate.low <= estimate.value == pytest.approx(label)
    assert 0.22 < estimate.high - estimate.low < 0.4


def test_too_few_labels_give_no_estimate():
    assert estimate_share(*sample(np.ones(20), 9)) is None
