"""Gathering a study's results into its report, its figures and Table I."""

import json
import platform
from collections.abc import Mapping, Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml

from metaphorlab.atomic import write_text
from metaphorlab.config.embeddings import named_embeddings
from metaphorlab.config.study import Study, parse_study
from metaphorlab.detector.kernels import MOST_ROWS_FOR_EXACT
from metaphorlab.evaluation.folds import is_balanced_by_design, named_units
from metaphorlab.evaluation.selection import SELECTED
from metaphorlab.evaluation.summary import MODEL
from metaphorlab.evaluation.ttests import PERMUTATIONS
from metaphorlab.features.methods import MOST_ROWS_FOR_KERNELS, PAPER
from metaphorlab.features.storing import read_phrase_vectors
from metaphorlab.report import diagnostics, findings
from metaphorlab.report import figures as charts
from metaphorlab.report.gallery import Gallery, gallery
from metaphorlab.report.pages import render
from metaphorlab.tables.tsv import read_tsv, write_tsv

PACKAGES = [
    "metaphorlab",
    "snakemake",
    "gensim",
    "numba",
    "numpy",
    "scipy",
    "scikit-learn",
    "simplemma",
]
# Florou, Perifanos and Goutsos (2019), Table I: dimensions, accuracy and precision.
PUBLISHED = {"word2vec": (450, 0.82, 0.81), "GloVe": (400, 0.61, 0.59)}
BASELINES = {
    "tf-idf": "Word counts (TF-IDF)",
    "target-majority": "Each target's commoner label",
    "majority": "The commoner label",
}
MOST_MISTAKES = 500


def write_report(
    summary: str,
    comparisons: str,
    predictions: str,
    selection: str,
    checks: str,
    set_aside: str,
    ttests: Sequence[str],
    vectors: Sequence[str],
    trained: Sequence[str],
    page: str,
    figures: str,
    mistakes: str,
    markdown: str,
    latex: str,
    study: Mapping[str, Any],
    corpus: str | None,
) -> str:
    settings = parse_study(study)
    scores, paired = (read_tsv(path, *MODEL) for path in (summary, comparisons))
    tests, vectors_of = _by_name(ttests), {Path(path).stem: path for path in vectors}
    table_one = scores[(scores["method"] == PAPER) & (scores["split"] == "random")].assign(
        dimensions=lambda rows: [tests[name]["dimensions"] for name in rows["embedding"]],
        family=lambda rows: rows["embedding"].str.replace(r"-\d+$", "", regex=True),
    )
    # The paper's method is always judged by the first embedding, never by the luckiest.
    first, lead = next(iter(vectors_of)), "fixed" if "fixed" in set(scores["split"]) else "random"
    answers = dict(iter(pd.read_parquet(predictions).groupby(MODEL)))
    selected, phrases = answers[*SELECTED, lead], answers[*SELECTED, "random"].sort_values("row")
    by_model, chosen = _records(scores, MODEL), _json(selection)
    stored = {name: read_phrase_vectors(path, PAPER) for name, path in vectors_of.items()}
    encoders = {name: each.encoder for name, each in stored.items() if each.encoder}
    wrong = diagnostics.mistakes(selected)
    said = findings.about_the_detector(by_model, lead, selected, pd.read_parquet(set_aside))
    paper_said = findings.about_the_paper(by_model[first, PAPER, lead])
    values = {
        "study": settings,
        "first": first,
        "lead": lead,
        "folds": {key[2]: it["fold"].nunique() for key, it in answers.items()},
        "splits": list(scores["split"].unique()),
        "scores": by_model,
        "said": said,
        "paper_said": paper_said,
        "paired": _records(paired, ["embedding", "split"]),
        "table_one": table_one.to_dict("records"),
        "published": PUBLISHED,
        "baselines": BASELINES,
        "ttests": tests,
        "differing": findings.embeddings_that_differ(tests),
        "permutations": PERMUTATIONS,
        "selection": chosen,
        "more_labels": findings.worth_of_more_labels(chosen["doubling"]),
        "checks": _json(checks),
        "corpus": _json(corpus) if corpus else None,
        "sample": _described(phrases, settings),
        "coverage": {name: _coverage(path, phrases) for name, path in vectors_of.items()},
        "brier": ((selected["score"] - selected["label"]) ** 2).mean(),
        "label_variance": selected["label"].var(ddof=0),
        "confusions": {
            name: diagnostics.confusion(answers[name, PAPER, lead]) for name in vectors_of
        },
        "confusion": diagnostics.confusion(selected),
        "by_target": diagnostics.by_target(selected, answers[first, PAPER, lead]),
        "targets_tested": selected["target"].nunique(),
        "mistakes": wrong.head(MOST_MISTAKES).to_dict("records"),
        "mistake_count": len(wrong),
        "file_name": lambda path: Path(path).name or path,
        "excerpt": diagnostics.excerpt,
        "settings": as_config(settings),
        "embeddings": named_embeddings(settings.embeddings),
        "resolved": _by_name(trained) | encoders,
        "most_exact": MOST_ROWS_FOR_EXACT,
        "most_for_kernels": MOST_ROWS_FOR_KERNELS,
        "versions": _versions(PACKAGES + ["torch", "transformers"] * bool(encoders)),
    }
    with gallery(figures, page) as shown:
        values["figures"] = _figures(shown, by_model, lead, table_one, selected, chosen)
        values |= _map(shown, first, stored[first].blocks[PAPER][PAPER], phrases)
    write_text(page, render("report.html", **values))
    write_tsv(mistakes, diagnostics.mistakes_table(wrong))
    write_text(markdown, render("table1.md", **values))
    write_text(latex, render("table1.tex", **values, tex=_latex_text))
    return "\n".join([*said, paper_said])


def _figures(
    shown: Gallery,
    scores: Mapping[tuple[str, ...], Any],
    lead: str,
    table_one: pd.DataFrame,
    selected: pd.DataFrame,
    chosen: Mapping[str, Any],
) -> dict[str, str]:
    families = table_one.drop_duplicates("family")["embedding"]
    models = {
        "The detector": SELECTED,
        **{f"The paper's method,\n{name}": (name, PAPER) for name in families},
        **{words: ("baseline", name) for name, words in BASELINES.items()},
    }
    rows = {name: scores[*key, lead] for name, key in models.items() if (*key, lead) in scores}
    bins = diagnostics.calibration_bins(selected)
    drawn = {
        "accuracy": (charts.accuracies(rows), "Share of right answers, with 95% intervals."),
        "calibration": (charts.calibration(bins), "Each dot is a group of phrases of equal size."),
    }
    if chosen["doubling"]:
        drawn["learning-curve"] = (
            charts.learning_curve(chosen["learning_curve"]),
            "The study, repeated on parts of the labels.",
        )
    if table_one["family"].duplicated().any():
        majority = scores["baseline", "majority", "random"]["accuracy"]
        drawn["accuracy-by-dimension"] = (
            charts.accuracy_by_dimension(table_one, majority),
            "The paper's method with vectors of each length, with 95% intervals.",
        )
    return {name: shown.add(name, *figure) for name, figure in drawn.items()}


def _map(shown: Gallery, name: str, vectors: np.ndarray, phrases: pd.DataFrame) -> dict[str, Any]:
    points = diagnostics.phrase_map(vectors, phrases)
    axes, places = charts.phrase_map(points)
    which = "Each phrase" if len(points) == len(phrases) else f"{len(points):,} random phrases"
    return {
        "map": shown.add("map", axes, f"{which}, placed by the mean of {name} vectors."),
        "dots": [
            [*place, row["label"], *diagnostics.excerpt(row)]
            for place, row in zip(places.round(4).tolist(), points.to_dict("records"), strict=True)
        ],
    }


def _described(phrases: pd.DataFrame, study: Study) -> dict[str, Any]:
    seed = study.seed if study.fold_seed is None else study.fold_seed
    return {
        "n": len(phrases),
        "metaphorical": int(phrases["label"].sum()),
        "sources": list(phrases["source"].unique()),
        "balanced": is_balanced_by_design(phrases["target"], phrases["label"].to_numpy(), seed),
        "seed": seed,
        **{f"{unit}s": names.nunique() for unit, names in named_units(phrases).items()},
    }


def as_config(study: Study) -> str:
    """YAML that gives this study again. What decides the figures is spelt out even if unset."""
    spelt_out = {"embeddings", "methods", "seed", "reproducible"}
    given = study.model_dump(mode="json", exclude_defaults=True, exclude={"results"})
    given |= study.model_dump(mode="json", include=spelt_out, exclude_none=True)
    in_order = {key: given[key] for key in Study.model_fields if key in given}
    return yaml.safe_dump(in_order, allow_unicode=True, default_flow_style=None, sort_keys=False)


def _json(path: str) -> Any:
    return json.loads(Path(path).read_bytes())


def _by_name(paths: Sequence[str]) -> dict[str, Any]:
    return {Path(path).stem: _json(path) for path in paths}


def _records(table: pd.DataFrame, keys: list[str]) -> dict[tuple[str, ...], Any]:
    return {tuple(row[key] for key in keys): row for row in table.to_dict("records")}


def _coverage(vectors: str, phrases: pd.DataFrame) -> dict[str, Any]:
    shares = pd.read_parquet(vectors, columns=["coverage"])["coverage"].to_numpy()[phrases["row"]]
    unknown = phrases.loc[shares == 0, ["source", "source_row", "sentence"]]
    return {
        "mean": shares.mean(),
        "unknown": unknown.rename(columns={"source_row": "row"}).to_dict("records"),
    }


def _versions(packages: Sequence[str]) -> dict[str, str]:
    return {
        "Python": platform.python_version(),
        **{name: metadata.version(name) for name in packages},
    }


def _latex_text(name: str) -> str:
    # An embedding's name holds only letters, digits, dots, hyphens and underscores.
    return name.replace("_", r"\_")
