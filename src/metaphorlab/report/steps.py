"""From results to the pages that users open."""

from metaphorlab.evaluation.steps import scores_use
from metaphorlab.scan.steps import ESTIMATING
from metaphorlab.step import Size, Step, Use


def _report(size: Size) -> Use:
    scores = scores_use(size)
    return Use(scores.memory_mb + 2 * size.features_mb, scores.cpu_seconds)


STEPS = {
    "mark_texts": Step(
        "report.marked_corpus.write_marked",
        "Marking up the texts",
        lambda size: Use(500, 10 + size.tokens * 1.5e-6),
        assets=("report/templates/marked*", "report/templates/base.html"),
    ),
    "write_rates": Step(
        "report.rates_page.write_rates",
        ESTIMATING,
        lambda size: Use(500, 20),
        assets=("report/templates/rates*", "report/templates/base.html"),
        opens={"page": "The page of rates"},
    ),
    "write_report": Step(
        "report.study_report.write_report",
        "Writing the report",
        _report,
        assets=(
            "report/templates/report*",
            "report/templates/table1.*",
            "report/templates/base.html",
        ),
        opens={"page": "The report"},
    ),
}
