"""Coverage, false alarms and error of rates and comparisons, over a grid of simulated corpora.

A corpus has two groups of unequal documents that differ in rate, six targets, and a detector with
an AUC of about 0.88 whose errors go by document and by group. The sheet with a `focus` has 24
targets and one group a fifth of the other, and is labelled to its 40th, 100th or 720th row.

Prints a row for each design, and fails if one misses a target by more than its simulation's noise.
"""

import argparse
import sys

from rate_simulation import Design, measure, measure_focus

LEAST_COVERAGE, MOST_FALSE_ALARMS, MOST_ERROR_RATIO = 0.92, 0.07, 1.03
COLUMNS = ["covered", "density", "rejected", "standardised", "error_ratio", "width", "false_zero"]

GRID = [
    Design(documents, rate, labels)
    for documents in (5, 10, 30, 100, 300)
    for rate in (0.02, 0.1, 0.5)
    for labels in (200, 1200)
]
OTHERS = {
    **{f"{count} documents": Design(count, 0.3) for count in (1, 2, 3, 4)},
    "a useless detector": Design(30, 0.3, skill=0),
    "a useless detector, 48 labels": Design(30, 0.3, 48, skill=0),
    "30% set aside": Design(30, 0.3, set_aside=0.3),
    "other verbs": Design(30, 0.3, 400, other_verbs=True),
    "other verbs, of 24": Design(30, 0.3, targets=24, other_verbs=True),
    "a real difference": Design(30, 0.3, gap=1),
}
FOCUS = Design(30, 0.3, 720, targets=24, gap=1)


def misses(design: Design, found: dict[str, float], noise: float) -> bool:
    alike = design.documents >= 4 and not design.gap
    alarms = [found["standardised"], *[found["rejected"]] * (not design.other_verbs)]
    return (
        min(found["covered"], found["density"]) < LEAST_COVERAGE - noise
        or (alike and max(alarms) > MOST_FALSE_ALARMS + noise)
        or found["error_ratio"] > MOST_ERROR_RATIO
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    runs = parser.parse_args().runs
    noise, missed = 2 * (0.07 * 0.93 / runs) ** 0.5, False
    print("case", "documents", "rate", "labels", *COLUMNS, "missed", sep="\t")
    for seed, (name, design) in enumerate([*(("grid", it) for it in GRID), *OTHERS.items()]):
        found = measure(design, runs, seed)
        missed |= (miss := misses(design, found, noise))
        figures = (f"{found[column]:.3f}" for column in COLUMNS)
        print(name, *design[:3], *figures, "yes" * miss, sep="\t", flush=True)
    for labelled in (40, 100, FOCUS.labels):
        found = measure_focus(FOCUS, labelled, runs, labelled)
        print(f"a focus, {labelled} labels", *(f"{k} {v:.3f}" for k, v in found.items()), sep="\t")
        missed |= found.pop("left_out") > 0 or min(found.values()) < LEAST_COVERAGE - noise
    sys.exit(missed)


if __name__ == "__main__":
    main()
