"""What can be checked before any job: that the tables read, and hold enough to learn from."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from metaphorlab.atomic import write_text
from metaphorlab.errors import UserError
from metaphorlab.phrases.catalogue import DATASETS
from metaphorlab.phrases.labels import CLASSES, METAPHORICAL, SET_ASIDE, UNLABELLED
from metaphorlab.phrases.minimum import refuse_too_few
from metaphorlab.phrases.overlaps import reconcile
from metaphorlab.phrases.reading import Reading, read_source
from metaphorlab.phrases.tables import check_row_count, read_bytes

Sources = Sequence[Any]
"""The config's sources, as models or as dicts."""


def dataset_names(sources: Sources) -> list[str]:
    return sorted({each["dataset"] for each in map(dict, sources) if "dataset" in each})


def file_digests(sources: Sources) -> dict[str, str]:
    """The SHA-256 of each local file, which stands for the file in a rule's settings."""
    paths = [each[key] for each in map(dict, sources) for key in ("path", *CLASSES) if key in each]
    return {path: hashlib.sha256(read_bytes(path)).hexdigest() for path in paths}


def check_phrases(phrases: Sources, extra_training: Sources, language: str) -> list[dict[str, Any]]:
    """Refuse what cannot make a study; otherwise say what was understood of each source.

    Each answer has `name`, `scored`, `columns` (role to header), `labelled`, `metaphorical`,
    `unlabelled`, `set_aside` and `targets` (how many lemmas, or positions given without one).
    """
    if extra_training and not phrases:
        raise UserError("`extra_training` is never scored; list a table under `phrases` as well")
    summaries, scored = [], []
    for sources, is_scored in ((phrases, True), (extra_training, False)):
        for at, source in enumerate(sources):
            if "dataset" in dict(source):
                summary = _dataset_summary(dict(source)["dataset"], language if is_scored else None)
            else:
                reading = read_source(source, language)
                summary = _summary(reading)
                scored += reading.phrases if is_scored else []
            if source in sources[:at]:
                raise UserError(f"{summary['name']} is listed twice; remove one from the config")
            summaries.append({**summary, "scored": is_scored})
            check_row_count(sum(each["labelled"] for each in summaries), "the set of all phrases")
    if phrases and not dataset_names(phrases):
        labelled = [phrase for phrase in scored if phrase.label != UNLABELLED]
        names = ", ".join(each["name"] for each in summaries if each["scored"])
        refuse_too_few(reconcile(labelled).kept, names)
    return summaries


def check_phrases_once(settings: Mapping[str, Any], cache: Path) -> list[dict[str, Any]]:
    """`check_phrases`, remembered for settings that hold the digests of the files and the code."""
    key = hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()
    with suppress(OSError, ValueError):
        return json.loads((cache / f"{key}.json").read_bytes())
    summaries = check_phrases(settings["phrases"], settings["extra_training"], settings["language"])
    # A cache that cannot be written costs only time.
    with suppress(OSError):
        write_text(cache / f"{key}.json", json.dumps(summaries))
    return summaries


def describe(summary: Mapping[str, Any]) -> str:
    """One of `check_phrases`'s answers, in words."""
    counts = [f"{summary['labelled']:,} labelled ({summary['metaphorical']:,} metaphorical)"]
    for key, what in (("unlabelled", "not labelled yet"), ("set_aside", "set aside")):
        counts += [f"{summary[key]:,} {what}"] if summary[key] else []
    counts.append(f"targets: {summary['targets'] or 'none'}")
    columns = ", ".join(f"{role} = '{header}'" for role, header in summary["columns"].items())
    use = "" if summary["scored"] else " (for training only)"
    return f"{summary['name']}{use}: {', '.join(counts)}" + (
        f"; columns: {columns}" * bool(columns)
    )


def _summary(reading: Reading) -> dict[str, Any]:
    labels = Counter(phrase.label for phrase in reading.phrases)
    targets = {
        phrase.target or phrase.sentence.split()[phrase.target_index or 0]
        for phrase in reading.phrases
        if phrase.label in CLASSES and (phrase.target or phrase.target_index is not None)
    }
    return {
        "name": reading.name,
        "columns": reading.columns,
        "labelled": sum(labels[label] for label in CLASSES),
        "metaphorical": labels[METAPHORICAL],
        "unlabelled": labels[UNLABELLED],
        "set_aside": sum(labels[label] for label in SET_ASIDE),
        "targets": len(targets),
    }


def _dataset_summary(name: str, language: str | None) -> dict[str, Any]:
    dataset = DATASETS[name]
    if language not in (None, dataset.language):
        raise UserError(
            f"the data set {name} is in the language '{dataset.language}', but the study's"
            f" `language` is '{language}'; change one of them"
        )
    return {
        **_summary(Reading(name, {}, [])),
        "labelled": dataset.rows,
        "metaphorical": dataset.metaphorical,
        "targets": dataset.targets,
    }
