"""From all of a study's sources to its phrases, their targets' forms and a record of checks."""

import json
import logging
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from metaphorlab.atomic import write_json, write_text
from metaphorlab.errors import UserError
from metaphorlab.phrases.catalogue import DATASETS, credit
from metaphorlab.phrases.checking import dataset_names
from metaphorlab.phrases.downloading import dataset_files
from metaphorlab.phrases.form_cache import cached_forms
from metaphorlab.phrases.labels import CLASSES, METAPHORICAL, SET_ASIDE, UNLABELLED
from metaphorlab.phrases.minimum import refuse_too_few
from metaphorlab.phrases.overlaps import listed, reconcile
from metaphorlab.phrases.phrase import Phrase
from metaphorlab.phrases.placing import place_targets
from metaphorlab.phrases.published_formats import read_dataset
from metaphorlab.phrases.reading import read_phrases
from metaphorlab.phrases.storing import further_columns, write_phrases
from metaphorlab.text.folding import fold
from metaphorlab.text.forms import Forms
from metaphorlab.text.lemmas import lemmatize
from metaphorlab.text.matching import TargetMatcher
from metaphorlab.text.tokens import tokenize

ONE_SIDED_SHARE = 0.9
ONE_SIDED_FEWEST_ROWS = 5


def prepare_phrases(settings: Mapping[str, Any], outputs: Mapping[str, str]) -> None:
    """Write the outputs named `phrases`, `set_aside`, `checks`, `forms` and `training_forms`."""
    if not settings["phrases"]:
        raise UserError(
            "the config has no `phrases`; list a labelled table there, or run the target"
            " `candidates` for a sheet to label"
        )
    cache = Path(outputs["forms"]).parent / ".cache"
    given, unlabelled = _labelled(settings["phrases"], settings, cache)
    given_extra, unlabelled_extra = _labelled(settings["extra_training"], settings, cache)
    main, more = reconcile(given), reconcile(given_extra)
    scored = [phrase for phrase in main.kept if phrase.label in CLASSES]
    set_aside = [phrase for phrase in main.kept if phrase.label in SET_ASIDE]
    refuse_too_few(scored, ", ".join(dict.fromkeys(phrase.source for phrase in given)))
    tested = {fold(phrase.sentence) for phrase in scored}
    offered = [phrase for phrase in more.kept if phrase.label in CLASSES]
    extra = [phrase for phrase in offered if fold(phrase.sentence) not in tested]

    further = further_columns([*given, *given_extra])
    write_phrases(outputs["phrases"], scored, extra, further)
    write_phrases(outputs["set_aside"], set_aside, [], further, reasons=True)
    forms = _forms(main.kept, settings["language"], settings, cache)
    write_text(outputs["forms"], json.dumps(forms, ensure_ascii=False))
    # Without targets of its own, a study judges whole sentences and needs no forms at all.
    forms |= _forms(extra if forms else [], settings["language"], settings, cache)
    write_text(outputs["training_forms"], json.dumps(forms, ensure_ascii=False))
    datasets = dataset_names([*settings["phrases"], *settings["extra_training"]])
    missing = [each for each in [*scored, *extra] if _names_target(each) and each.start is None]
    checks = {
        "rows": len(scored),
        "metaphorical": sum(phrase.label == METAPHORICAL for phrase in scored),
        "unlabelled": unlabelled + unlabelled_extra,
        "set_aside": dict(Counter(phrase.label for phrase in set_aside)),
        "extra_training": len(extra),
        "extra_training_dropped": len(offered) - len(extra),
        "without_target": sum(not _names_target(phrase) for phrase in scored),
        "target_missing": [listed(phrase) for phrase in missing],
        "conflicts": main.conflicts + more.conflicts,
        "duplicates": main.duplicates,
        "agreement": main.agreement,
        "one_sided_targets": _one_sided(scored),
        "credits": [credit(name) for name in datasets],
    }
    write_json(outputs["checks"], checks)
    logging.getLogger(__name__).info(
        "%d phrases to score; the target was not found in %d; %d rows conflict",
        *(len(scored), len(missing), len(main.conflicts)),
    )


def _labelled(
    sources: Sequence[Mapping[str, Any]], settings: Mapping[str, Any], cache: Path
) -> tuple[list[Phrase], int]:
    """The labelled rows with their targets placed, and the number of the others."""
    labelled, unlabelled = [], 0
    for source in sources:
        if name := source.get("dataset"):
            language = DATASETS[name].language
            rows = read_dataset(name, dataset_files(name, settings["downloads"]))
        else:
            language = settings["language"]
            rows = read_phrases(source, language)
        phrases = [phrase for phrase in rows if phrase.label != UNLABELLED]
        matcher = TargetMatcher(language, _forms(phrases, language, settings, cache))
        place_targets(phrases, matcher, language)
        for phrase in phrases:
            if phrase.target is None and phrase.start is not None:
                word = tokenize(phrase.sentence[phrase.start : phrase.end], language)[0]
                phrase.target = lemmatize(word, language)
        labelled += phrases
        unlabelled += len(rows) - len(phrases)
    return labelled, unlabelled


def _forms(
    phrases: Sequence[Phrase], language: str, settings: Mapping[str, Any], cache: Path
) -> dict[str, Forms]:
    lemmas = (phrase.target for phrase in phrases if phrase.target)
    return cached_forms(lemmas, language, cache, settings["code"])


def _names_target(phrase: Phrase) -> bool:
    return phrase.target is not None or phrase.target_index is not None


def _one_sided(phrases: Sequence[Phrase]) -> list[dict[str, Any]]:
    """Targets whose labels are nearly all of one class: a detector learns the word, not its use."""
    labels = defaultdict(list)
    for phrase in phrases:
        if phrase.target:
            labels[phrase.target].append(phrase.label == METAPHORICAL)
    return [
        {"target": target, "n": len(each), "metaphorical": sum(each)}
        for target, each in sorted(labels.items(), key=lambda item: (-len(item[1]), item[0]))
        if len(each) >= ONE_SIDED_FEWEST_ROWS
        and max(sum(each), len(each) - sum(each)) >= ONE_SIDED_SHARE * len(each)
    ]
