"""The page of a scan's statistics: rates, comparisons, the user's categories and the method."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds

from metaphorlab import __version__
from metaphorlab.atomic import write_text
from metaphorlab.report.diagnostics import excerpt
from metaphorlab.report.gallery import Gallery, gallery
from metaphorlab.report.pages import render
from metaphorlab.report.rate_figures import side_by_side, trend
from metaphorlab.scan.estimator import ALPHA, FEWEST_CLUSTERS, FEWEST_LABELS
from metaphorlab.scan.groups import ALL, NEAR, TARGET, TARGET_GROUP, as_filter
from metaphorlab.scan.metadata import NOT_GIVEN
from metaphorlab.scan.rates import THESE_TEXTS
from metaphorlab.tables.tsv import read_tsv

MOST_ROWS = 60
# Of the groups that have no rate, the largest are shown until the table has this many rows.
ROWS_WITHOUT_RATES = 12
_TEXTS = ["by", "group", "other", "target", "column", "category", "note", "examples"]


def write_rates(
    found: Sequence[str],
    statistics: str,
    detector: str | None,
    checks: str | None,
    page: str,
    part: str,
    figures: str,
    density: str | None = None,
    **settings: Any,
) -> None:
    """`part` is the page's body alone, for the concordance to hold."""
    facts = _read_json(statistics)
    rates, target_rates, comparisons, categories = (
        read_tsv(settings.pop(name), *_TEXTS)
        for name in ("rates", "target_rates", "comparisons", "categories")
    )
    overall = next(iter(_records(rates[rates["by"] == ALL])), None)
    with gallery(figures, page) as shown:
        sections = [
            _section(str(by), rows, target_rates, comparisons, facts["columns"].get(by), shown)
            for by, rows in rates[rates["by"] != ALL].groupby("by", sort=False)
        ]
    examples = categories["examples"][categories["by"] == ALL].str.split().explode()
    values = {
        "overall": overall,
        "density": _density(read_tsv(density, *_TEXTS)) if density else None,
        "sections": sections,
        "pairs": len(comparisons),
        "targets": rates["group"][rates["by"] == TARGET].tolist(),
        "categories": [_categories(str(name), rows) for name, rows in categories.groupby("column")],
        "examples": _examples(found, examples.tolist()),
        "facts": facts,
        "settings": settings,
        "detector": _read_json(detector) if detector else None,
        "checks": _read_json(checks) if checks else None,
        "version": __version__,
        "alpha": ALPHA,
        "fewest_labels": FEWEST_LABELS,
        "fewest_clusters": FEWEST_CLUSTERS,
        "these_texts": THESE_TEXTS,
        "quoted": partial(json.dumps, ensure_ascii=False),
        "lines_of": partial(_address, facts["columns"]),
    }
    write_text(page, render("rates.html", concordance="concordance.html", **values))
    write_text(part, render("rates_body.html", concordance="", **values))


def _read_json(path: str) -> Any:
    return json.loads(Path(path).read_bytes())


def _records(table: pd.DataFrame) -> list[dict[Any, Any]]:
    return table.astype(object).where(table.notna(), None).to_dict("records")


def _address(columns: Mapping[str, Any], by: str, group: str) -> str:
    """Of a group's lines, in the concordance."""
    if by == NEAR:
        return urlencode({"near": group})
    if by not in columns:
        return urlencode({"group" if by == TARGET_GROUP else "target": group})
    return urlencode({columns[by]["filter"]: as_filter(group, columns[by]["ranges"])})


def _density(table: pd.DataFrame) -> dict[str, Any]:
    """The groups, and the documents that have the most labels or words."""
    ranked = table.sort_values(["random_labels", "words"], ascending=False, kind="stable")
    listed = ranked.groupby("by").head(MOST_ROWS).sort_index()
    return {"rows": _records(listed), "unlisted": len(table) - len(listed)}


def _section(
    by: str,
    rows: pd.DataFrame,
    target_rates: pd.DataFrame,
    comparisons: pd.DataFrame,
    column: Mapping[str, Any] | None,
    shown: Gallery,
) -> dict[str, Any]:
    rated = rows.dropna(subset="rate")
    room = MOST_ROWS if by == TARGET else min(MOST_ROWS, max(len(rated), ROWS_WITHOUT_RATES))
    listed = rows.assign(rated=rows["rate"].notna()).nlargest(room, ["rated", "hits"]).sort_index()
    ranges = column["ranges"] if column else {}
    if not ranges:
        listed = listed.sort_values("rated", ascending=False, kind="stable")
    drawn = rated[rated["group"] != NOT_GIVEN]
    figure = None
    if len(drawn) > 1:
        caption = f"The share of metaphorical uses by {by}, with 95% intervals."
        if ranges:
            caption += " A grey bar spans a group's texts, and its point stands at their median."
        axes = trend(drawn, by, ranges) if ranges else side_by_side(drawn)
        figure = shown.add(f"rates by {by}", axes, caption)
    pairs = comparisons[comparisons["by"] == by]
    within = target_rates[(target_rates["by"] == by) & target_rates["rate"].notna()]
    return {
        "by": by,
        "rows": _records(listed),
        "unlisted": len(rows) - len(listed),
        "figure": figure,
        "pairs": _records(
            pairs.nsmallest(MOST_ROWS, "p_uncorrected").sort_index() if len(pairs) else pairs
        ),
        "all_pairs": len(pairs),
        "within": _records(within.sort_values("target", kind="stable")[: 2 * MOST_ROWS]),
        "column": column and column["column"],
    }


def _categories(column: str, rows: pd.DataFrame) -> dict[str, Any]:
    """The commonest, and their shares in the groups that have enough labels for one."""
    overall = rows[rows["by"] == ALL]
    grouped = rows[(rows["by"] != ALL) & rows["share"].notna()]
    return {
        "column": column,
        "rows": _records(overall[:MOST_ROWS]),
        "unlisted": max(len(overall) - MOST_ROWS, 0),
        "groupings": {
            by: {
                group: {row["category"]: row for row in _records(some)}
                for group, some in its.groupby("group", sort=False)
            }
            for by, its in grouped.groupby("by", sort=False)
        },
    }


def _examples(found: Sequence[str], ids: Sequence[str]) -> dict[str, dict[str, str]]:
    if not ids:
        return {}
    columns = ["id", "target", "document", "sentence", "target_start", "target_end"]
    wanted = pc.field("id").isin(pa.array(ids, pa.string()))
    examples = {}
    for hit in ds.dataset(list(found)).to_table(columns, filter=wanted).to_pylist():
        before, word, after = excerpt(hit)
        examples[hit["id"]] = {
            "before": before,
            "word": word,
            "after": after,
            "source": Path(hit["document"]).name,
            "address": urlencode(
                {"target": hit["target"], "document": hit["document"], "label": "any"}
            ),
        }
    return examples
