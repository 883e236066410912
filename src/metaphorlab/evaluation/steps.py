"""From phrase vectors to tests, scores and the choice of a detector."""

from metaphorlab.detector.steps import ridge_use
from metaphorlab.phrases.steps import READING, phrases_use
from metaphorlab.step import Size, Step, Use


def _ttests(size: Size) -> Use:
    return Use(300 + 2 * size.features_mb, 5 + size.phrases * size.dimensions * 3e-6)


def _svm(size: Size) -> Use:
    # Two float64 kernels, and each thread's copy of a fold's part.
    memory = 300 + size.features_mb + (4 + 2 * size.threads) * size.kernel_mb
    return Use(memory, 15 + size.phrases * size.columns * 3e-6)


def scores_use(size: Size) -> Use:
    return Use(400 + size.phrases * 0.02 * len(size.embeddings), 15 + size.phrases * 5e-3)


TESTING, CHOOSING = "Testing each method on phrases that it has not seen", "Choosing the detector"
STEPS = {
    "assign_folds": Step("evaluation.folds.write_folds", READING, phrases_use),
    "compare_classes": Step(
        "evaluation.ttests.write_ttests", "Comparing literal and metaphorical phrases", _ttests
    ),
    "cross_validate_svm": Step("evaluation.paper_method.write_svm_predictions", TESTING, _svm),
    "cross_validate_methods": Step("evaluation.members.write_member_scores", TESTING, ridge_use),
    "run_baselines": Step("evaluation.baselines.write_baselines", TESTING, phrases_use),
    "select_detector": Step("evaluation.selection.write_selection", CHOOSING, scores_use),
    "summarise": Step("evaluation.summary.write_summary", CHOOSING, scores_use),
}
STEPS["cross_validate_member"] = STEPS["cross_validate_windows"] = STEPS["cross_validate_methods"]
