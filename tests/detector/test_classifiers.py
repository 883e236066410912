import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge as Oracle
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from metaphorlab.detector import blending, kernels, ridge
from metaphorlab.evaluation import svm

TERMS = {"a": 1, "a*b*b": 3}


@pytest.fixture
def data():
    random = np.random.default_rng(0)
    blocks = {name: kernels.scaled(random.normal(size=(150, 6)).astype("f4")) for name in "ab"}
    labels = (blocks["a"][:, 0] + 0.2 * random.normal(size=150) > 0).astype(int)
    return blocks, labels


def full_kernel(blocks):
    a, b = rbf_kernel(blocks["a"], gamma=0.5), rbf_kernel(blocks["b"], gamma=1.0)
    return (a + 3 * a * b) / 4


@pytest.mark.parametrize("repeated", ["nothing", "rows", "first column"])
def test_similarity_matches_scikit_learn(data, monkeypatch, repeated):
    blocks, _ = data
    monkeypatch.setattr(kernels, "SLAB", 64)
    columns = {"nothing": slice(0), "rows": slice(None), "first column": slice(1)}[repeated]
    blocks["a"][:, columns] = blocks["a"][np.arange(150) % 7, columns]
    assert kernels.similarity(TERMS, blocks, blocks) == pytest.approx(full_kernel(blocks), abs=1e-5)


PROBLEM = ridge.Problem(
    train=np.arange(120),
    test=np.arange(130, 150),
    singles=np.arange(5),
    groups=[(np.array([10, 11, 12, 40]), 3)],
)


@pytest.mark.parametrize("approximate", [False, True])
@pytest.mark.parametrize("transfer", [1.0, 0.5])
def test_closed_forms_equal_refitting(data, monkeypatch, approximate, transfer):
    blocks, labels = data
    extra = np.arange(150) % 4 == 0
    kernel = (full_kernel(blocks) + ridge.OFFSET) * np.where(extra[:, None] != extra, transfer, 1)
    chosen = np.arange(0, 150, 3 if approximate else 1)
    monkeypatch.setattr(ridge, "landmarks", lambda rows: chosen)
    if approximate:
        inner = kernel[np.ix_(chosen, chosen)] + 1e-3 * np.eye(len(chosen))
        kernel = kernel[:, chosen] @ np.linalg.solve(inner, kernel[chosen])

    def refit(train, test):
        model = Oracle(alpha=0.2, kernel="precomputed")
        model.fit(kernel[np.ix_(train, train)], 2 * labels[train] - 1)
        return pytest.approx(model.predict(kernel[np.ix_(test, train)]), abs=1e-3)

    model, setting = ridge.KernelRidge(TERMS, blocks, labels, extra), ridge.Setting(0.2, transfer)
    scores = model.at(setting).scores(PROBLEM)
    assert scores[PROBLEM.test] == refit(PROBLEM.train, PROBLEM.test)
    assert scores[[3]] == refit(np.delete(PROBLEM.train, 3), [3])
    assert scores[10:13] == refit(np.delete(PROBLEM.train, [10, 11, 12, 40]), [10, 11, 12])
    assert np.isnan(scores[[40, 125]]).all()
    saved = (full_kernel(blocks)[:, chosen] + ridge.OFFSET) @ model.coefficients(setting)
    assert saved[~extra] == refit(np.arange(150), np.flatnonzero(~extra))


def test_svm_predicts_as_grid_search_does(data):
    vectors, labels = data[0]["a"].astype(float) * 7 + 3, data[1]
    train, test = np.arange(110), np.arange(110, 150)
    inner = list(StratifiedKFold(3).split(train, labels[train]))
    grid = {"C": svm.COSTS, "gamma": [gamma / 6 for gamma in svm.GAMMAS]}
    search = GridSearchCV(SVC(), grid, cv=inner).fit(scale(vectors)[train], labels[train])
    tuned = svm.TunedSvm(vectors, labels).predict((train, test), inner)
    assert tuned.decisions == pytest.approx(
        search.decision_function(scale(vectors)[test]), abs=1e-2
    )
    assert tuned.setting.startswith(f"C={search.best_params_['C']:g} ")


def test_svm_on_an_approximate_kernel_agrees_with_the_exact_one(data, monkeypatch):
    vectors, labels = data[0]["a"], data[1]
    rows = np.arange(100), np.arange(100, 150)
    exact = svm.TunedSvm(vectors, labels).predict(rows, []).decisions
    monkeypatch.setattr(svm, "MOST_ROWS_FOR_EXACT", 100)
    monkeypatch.setattr(svm, "COMPONENTS", 90)
    approximate = svm.TunedSvm(vectors, labels).predict(rows, []).decisions
    assert 0.95 < np.corrcoef(exact, approximate)[0, 1] < 1


def test_blend_is_a_logistic_regression_on_the_useful_models():
    random = np.random.default_rng(1)
    scores = random.normal(size=(2000, 3))
    labels = (scores @ [2, 1, -1] + random.logistic(size=2000) > 0).astype(int)
    blend = blending.fit_blend(scores, labels)
    oracle = LogisticRegression(alpha=blending.PENALTY).fit(scores[:, :2], labels)
    assert blend.weights[2] == 0
    assert blend.probabilities(scores) == pytest.approx(
        oracle.predict_proba(scores[:, :2])[:, 1], abs=2e-3
    )
