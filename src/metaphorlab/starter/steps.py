"""From the starter's sentences to a member of the detector."""

from metaphorlab.step import ENCODER_MB, ENCODER_SECONDS_PER_SENTENCE, Size, Step, Use

# In round figures.
SENTENCES, WORDS = 11_000, 50_000
ASSETS = ("starter/*/*/*.txt", "starter/shipped")


def _fitting(size: Size) -> Use:
    features_mb = WORDS * size.dimensions * 3 * 4 / 1e6
    if size.encoders:
        return Use(ENCODER_MB + features_mb, SENTENCES * ENCODER_SECONDS_PER_SENTENCE)
    return Use(400 + size.lexicons_mb + 3 * features_mb, 10 + size.dimensions * 0.05)


def _judging(size: Size) -> Use:
    # An encoder reads phrases without targets once more, word by word.
    each = 1e-3 + size.encoders * ENCODER_SECONDS_PER_SENTENCE
    return Use(400 + size.lexicons_mb + size.encoders * ENCODER_MB, 10 + size.phrases * each)


LEARNING = "Learning from the starter's sentences"
STEPS = {
    "write_starter_report": Step(
        "report.starter_report.write_starter_report",
        "Writing the report",
        assets=("report/templates/starter.html", "report/templates/base.html"),
        opens={"page": "The report"},
    ),
    "fit_starter": Step("starter.fitting.write_starter", LEARNING, _fitting, ASSETS),
    "judge_by_starter": Step("starter.fitting.write_starter_scores", LEARNING, _judging, ASSETS),
}
STEPS["judge_windows_by_starter"] = STEPS["judge_by_starter"]
