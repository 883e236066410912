"""The concordance's page: the packed lines, with what the study says of them, in one file."""

import json
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from markupsafe import Markup

from metaphorlab.atomic import atomic
from metaphorlab.concordance.lines import BLOCK, FILES
from metaphorlab.concordance.markup import render
from metaphorlab.concordance.overflow import write_tables
from metaphorlab.concordance.parts import part
from metaphorlab.concordance.sketches import sketch_parts
from metaphorlab.concordance.sources import sources_of
from metaphorlab.detector.detector import STARTER_NOTICE
from metaphorlab.phrases.checking import TOO_FEW, UNTESTED
from metaphorlab.phrases.labels import CLASSES
from metaphorlab.phrases.page_labels import FILE_NAME
from metaphorlab.scan.groups import as_filter, numbers_in, spelt_alike
from metaphorlab.scan.index import read_index
from metaphorlab.scan.metadata import NOT_GIVEN, facts_about
from metaphorlab.tables.tsv import read_tsv
from metaphorlab.text.copies import use_key

_DATA = "<!-- the parts -->"
_RIGHT_TO_LEFT = {"ar", "fa", "he", "ps", "sd", "ug", "ur", "yi"}
_FILTER_OF_GROUPING = {"all": "all", "target": "target", "target group": "group", "near": "near"}


class Findings(NamedTuple):
    """What the study says of its hits."""

    scores: pd.DataFrame
    """The index of all hits, with `probability` and `flagged`."""
    forms: pd.DataFrame
    rates: pd.DataFrame
    facts: pd.DataFrame
    """Metadata, by document."""
    judged: pd.DataFrame
    """The user's labelled and set-aside rows."""
    targets: Mapping[str, str]
    """All that were looked for, each with its group or none."""
    trained_on: Sequence[str] = ()
    """The targets for which the detector had labels."""
    one_sided: Sequence[Mapping[str, Any]] = ()
    notices: Sequence[str] = ()
    in_page: Sequence[Mapping[str, Any]] = ()
    """The labels given in the page, as of the first `entries_read` entries of their file."""
    entries_read: int = 0
    rates_html: str = ""
    sketch: pd.DataFrame = pd.DataFrame()
    partners: pd.DataFrame = pd.DataFrame()
    near: Sequence[str] = ()
    compared: Mapping[str, Any] = {}
    """By their names in the rates, the `column` of each grouping and its groups' `ranges`."""


def write_concordance(
    lines: str,
    scored: Sequence[str],
    target_forms: str,
    detector: str | None,
    checks: str | None,
    judged: Sequence[str],
    forms: str,
    rates: str,
    rates_html: str,
    statistics: str,
    sketch: str,
    partners: str,
    near: Sequence[str],
    metadata: str | None,
    groups: Mapping[str, str],
    language: str,
    note: str,
    waiting: bool,
    page: str,
) -> None:
    """Labels are `waiting` while they are too few to cross-validate."""
    learnt, checked, estimated = map(_read_json, (detector, checks, statistics))
    starter = f"The detector {STARTER_NOTICE}." if learnt.get("starter") else ""
    lack = UNTESTED if learnt.get("untested") else TOO_FEW
    notices = [note, starter, lack if waiting else ""]
    scores = read_index(scored, "probability", "flagged")
    documents = scores["document"].unique().tolist()
    findings = Findings(
        scores,
        read_tsv(forms, "target", "form"),
        read_tsv(rates, "by", "group", "note"),
        facts_about(documents, metadata) if metadata else pd.DataFrame(),
        pd.concat(map(pd.read_parquet, judged)) if judged else pd.DataFrame(),
        {target: groups.get(target, "") for target in _read_json(target_forms)},
        list(learnt.get("label_counts", [])),
        checked.get("one_sided_targets", []),
        [*filter(None, notices), *estimated["warnings"]],
        checked.get("in_page", []),
        checked.get("entries_read", 0),
        Path(rates_html).read_text("utf-8"),
        read_tsv(sketch, "target", "partner"),
        pd.read_parquet(partners),
        [noun.lower() for noun in near],
        estimated["columns"],
    )
    write_page(Path(page), Path(lines), scored, findings, language)


def _read_json(path: str | None) -> Any:
    return json.loads(Path(path).read_bytes()) if path else {}


def write_page(
    page: Path, lines: Path, scored: Sequence[str], findings: Findings, language: str
) -> None:
    hits, scores = pd.read_parquet(lines / "hits.parquet"), findings.scores
    hits = hits.join(
        scores.drop_duplicates("id").set_index("id")[["probability", "flagged"]], on="id"
    )
    found = scores["target"].unique()
    judged = bool(scores["probability"].notna().any())
    html = render(
        "concordance.html",
        language=language,
        right_to_left=language in _RIGHT_TO_LEFT,
        hits=len(scores),
        shown=len(hits),
        tables=write_tables(scored if len(hits) < len(scores) else [], page.parent),
        targets=len(found),
        documents=scores["document"].nunique(),
        judged=judged,
        flagged=int(scores["flagged"].eq(True).sum()),
        abstained=int(scores["probability"].isna().sum()),
        notices=findings.notices,
        rates=Markup(findings.rates_html),
        not_found=sorted(set(findings.targets) - set(found) - set(findings.near)),
        new_targets=sorted(set(found) - set(findings.trained_on)) if judged else [],
        one_sided=[each for each in findings.one_sided if each["target"] in findings.targets],
        excluded=findings.forms[findings.forms["excluded"] > 0].to_dict("records"),
    )
    sketched = len(findings.sketch) > 0 and bool(
        hits["target"].isin(findings.sketch["target"].unique()).any()
    )
    top, _, bottom = html.rpartition(_DATA)
    with atomic(page) as partial, partial.open("wb") as file:
        file.write(top.encode())
        file.write(
            part("hits", **_columns(hits, findings), judged=judged, sketched=sketched).encode()
        )
        file.write(
            part(
                "labels",
                inFiles=_labels(findings.judged, hits),
                inPage=findings.in_page,
                entriesRead=findings.entries_read,
            ).encode()
        )
        for name in FILES:
            if name == "contexts" and sketched:
                file.write(sketch_parts(findings.sketch, findings.partners, hits).encode())
            with (lines / name).open("rb") as packed:
                shutil.copyfileobj(packed, file)
        file.write(bottom.encode())


def _columns(hits: pd.DataFrame, findings: Findings) -> dict[str, Any]:
    """A `score` is the probability in thousandths, plus one; 0 where there is no guess."""
    codes, names = {}, {}
    for column in hits.columns.intersection(["target", "form", "document", "stratum"]):
        codes[column], distinct = pd.factorize(hits[column], sort=True)
        names[column] = distinct.tolist()
    marks = {name: hits[name].eq(True).to_numpy() for name in ("flagged", "participle", "passive")}
    score = np.rint(hits["probability"].astype(float).fillna(-0.001).to_numpy() * 1000 + 1)
    return {
        **codes,
        **marks,
        "score": score,
        "threshold": int(score[marks["flagged"]].min(initial=1001)),
        "block": BLOCK,
        # With `targets: all`, the hits may themselves be a sample of the words that rates count.
        "found": max(len(findings.scores), int(findings.rates["hits"][:1].sum())),
        "targets": names["target"],
        "groups": [findings.targets.get(target, "") for target in names["target"]],
        "forms": names["form"],
        "sources": sources_of(names["document"], findings.facts),
        **_facts(findings.facts.reindex(names["document"]).fillna(NOT_GIVEN), findings),
        "near": findings.near,
        "strata": names.get("stratum", []),
        "notGiven": NOT_GIVEN,
        "rates": [
            _rate(row, findings.compared.get(row["by"], {}))
            for row in findings.rates.dropna(subset=["rate", "rate_low"]).to_dict("records")
        ],
    }


def _rate(row: Mapping[Any, Any], grouping: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "key": _FILTER_OF_GROUPING.get(row["by"], f"m.{grouping.get('column', row['by'])}"),
        "value": row["group"],
        "filter": as_filter(row["group"], grouping.get("ranges", {})),
        "rate": row["rate"],
        "low": row["rate_low"],
        "high": row["rate_high"],
        "labels": row["random_labels"],
        "note": row["note"],
    }


def _facts(facts: pd.DataFrame, findings: Findings) -> dict[str, Any]:
    """A compared column is read as the rates read it, so that each group leads to all its lines."""
    cells, numbers, rates = facts.to_dict("list"), {}, findings.rates
    binned = {it["column"] for it in findings.compared.values() if it["ranges"]}
    for column in facts.columns.intersection(rates["by"]):
        spelt = spelt_alike(facts[column], rates["group"][rates["by"] == column])
        if (read := numbers_in(facts[column])) is not None:
            numbers[column] = list(map(str, read))  # JSON has no NaN.
            spelt = spelt.mask(read.isna().to_numpy() & (column in binned), NOT_GIVEN)
        cells[column] = spelt.tolist()
    return {"facts": cells, "numbers": numbers}


def _labels(judged: pd.DataFrame, hits: pd.DataFrame) -> list[dict[str, Any]]:
    """The labels in the user's own files, for the uses that are hits."""
    if judged.empty:
        return []
    texts = ["reason", "notes", "category", "sample"]
    rows = judged.assign(**{name: "" for name in texts if name not in judged})
    rows = rows.fillna(dict.fromkeys(texts, "")).dropna(subset="target_start")
    keys = list(map(use_key, rows["sentence"], rows["target_start"].astype(int)))
    rows = rows.assign(key=pd.Series(keys, rows.index, str))
    # pandas is slow to look among many strings, and quick to look for a few.
    of_hits = hits["use"][hits["use"].isin(keys)].unique()
    return [
        {
            "key": row["key"],
            "label": row["reason"] or CLASSES[int(row["label"])],
            "notes": row["notes"],
            "categories": [name.strip() for name in row["category"].split(";") if name.strip()],
            "random": row["sample"] == "random",
            "file": f"{Path(row['source']).name}, row {row['source_row']}",
        }
        for row in rows[rows["key"].isin(of_hits)].to_dict("records")
        if Path(row["source"]).name != FILE_NAME
    ]
