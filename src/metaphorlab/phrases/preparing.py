"""From all of a study's sources to its phrases, their targets' forms and a record of checks."""

import json
import logging
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from metaphorlab.atomic import write_json, write_text
from metaphorlab.phrases.agreement import agreement
from metaphorlab.phrases.catalogue import DATASETS, credit, dataset_files
from metaphorlab.phrases.checking import TOO_FEW, UNTESTED, dataset_names, refuse_too_few
from metaphorlab.phrases.inflecting import forms_in
from metaphorlab.phrases.labels import CLASSES, METAPHORICAL, SET_ASIDE, UNLABELLED, UNSETTLED
from metaphorlab.phrases.overlaps import listed, reconcile
from metaphorlab.phrases.page_labels import latest, read_entries, with_page_labels
from metaphorlab.phrases.phrase import Phrase
from metaphorlab.phrases.placing import place_targets
from metaphorlab.phrases.published_formats import read_dataset
from metaphorlab.phrases.reading import read_phrases
from metaphorlab.phrases.storing import further_columns, write_phrases
from metaphorlab.text.copies import sentence_key
from metaphorlab.text.forms import NONE_ADDED, Added
from metaphorlab.text.matching import TargetMatcher

# Every fold and every point of the learning curve is fitted to them.
MOST_EXTRA_ROWS = 25_000
ONE_SIDED_SHARE = 0.9
ONE_SIDED_FEWEST_ROWS = 5


def prepare_phrases(
    sources: Sequence[Mapping[str, Any]],
    extra_sources: Sequence[Mapping[str, Any]],
    language: str,
    downloads: str,
    phrases: str,
    set_aside: str,
    checks: str,
    forms: str,
    training_forms: str,
    page_labels: str | None = None,
    learns: bool = True,
    trains: bool = True,
    added: Added = NONE_ADDED,
    all_words: bool = False,
) -> None:
    """Unless the study `learns`, the labels are not cross-validated, and any number do."""
    given, unlabelled = _labelled(sources, language, downloads, added)
    entries = read_entries(page_labels, language) if page_labels else {}
    given = with_page_labels(given, str(page_labels), entries)
    given_extra, unlabelled_extra = _labelled(extra_sources, language, downloads, added)
    main, more = reconcile(given), reconcile(given_extra)
    scored = [phrase for phrase in main.kept if phrase.label in CLASSES]
    aside = [phrase for phrase in main.kept if phrase.label in SET_ASIDE]
    unsettled = [phrase for phrase in main.kept if phrase.label == UNSETTLED]
    if learns:
        refuse_too_few(scored, ", ".join(dict.fromkeys(phrase.source for phrase in given)))
    tested = {sentence_key(phrase.sentence) for phrase in scored}
    offered = [phrase for phrase in more.kept if phrase.label in CLASSES]
    offered = _sample([phrase for phrase in offered if not phrase.function_word])
    extra = [phrase for phrase in offered if sentence_key(phrase.sentence) not in tested]

    further = further_columns([*given, *given_extra])
    write_phrases(phrases, scored, extra, further)
    write_phrases(set_aside, aside + unsettled, [], further, reasons=True)
    # A scan of all words inflects no lemma, so its detector must learn without forms too.
    inflected = forms_in([] if all_words else main.kept, language, added)
    write_text(forms, json.dumps(inflected, ensure_ascii=False))
    # Without targets of its own, a study judges whole sentences and needs no forms at all.
    inflected |= forms_in(extra if inflected else [], language, added)
    write_text(training_forms, json.dumps(inflected, ensure_ascii=False))
    datasets = dataset_names([*sources, *extra_sources])
    missing = [each for each in [*scored, *extra] if _lacks_target(each)]
    found = {
        "rows": len(scored),
        "metaphorical": sum(phrase.label == METAPHORICAL for phrase in scored),
        "chosen": sum(phrase.is_chosen for phrase in scored),
        "function_words": sum(phrase.function_word for phrase in scored),
        "unlabelled": unlabelled + unlabelled_extra,
        "set_aside": dict(Counter(phrase.label for phrase in aside)),
        "extra_training": len(extra),
        "extra_training_dropped": len(offered) - len(extra),
        "without_target": sum(not phrase.names_target for phrase in scored),
        "target_missing": [listed(phrase) for phrase in missing],
        "conflicts": main.conflicts + more.conflicts,
        "duplicates": main.duplicates,
        "settled": main.settled,
        "unsettled": len(unsettled),
        "agreement": [agreement(*files, pairs) for files, pairs in main.shared.items()],
        "one_sided_targets": _one_sided(scored),
        "in_page": [entry.shown() for entry in latest(entries.values()).values()],
        "entries_read": len(entries),
        "credits": [credit(name) for name in datasets],
    }
    write_json(checks, found)
    log = logging.getLogger(__name__)
    if not learns:
        log.warning(UNTESTED if trains else TOO_FEW)
    if missing:
        log.warning(
            f"The target word was not found in {len(missing):,} labelled rows, such as row "
            f"{missing[0].source_row} of {missing[0].source}. The report lists them."
        )
    if unsettled:
        log.warning(
            f"Annotators differ on {len(unsettled):,} of the labelled uses. The report lists them, "
            "and says how to settle them."
        )
    if own := sum(not row["left_out"] for row in main.conflicts):
        log.warning(f"{own:,} rows have another label in the same file. The report lists them.")


def _labelled(
    sources: Sequence[Mapping[str, Any]], study_language: str, downloads: str, added: Added
) -> tuple[list[Phrase], int]:
    """The labelled rows with their targets placed, and the number of the others."""
    labelled, unlabelled = [], 0
    for source in sources:
        if name := source.get("dataset"):
            language = DATASETS[name].language
            rows = read_dataset(name, dataset_files(name, downloads))
        else:
            language = study_language
            rows = read_phrases(source, language)
        phrases = [phrase for phrase in rows if phrase.label != UNLABELLED]
        matcher = TargetMatcher(language, forms_in(phrases, language, added))
        place_targets(phrases, matcher, language, published=bool(name))
        labelled += phrases
        unlabelled += len(rows) - len(phrases)
    return labelled, unlabelled


def _sample(extra: list[Phrase]) -> list[Phrase]:
    if len(extra) <= MOST_EXTRA_ROWS:
        return extra
    logging.getLogger(__name__).warning(
        f"The detector learns from a random {MOST_EXTRA_ROWS:,} of the {len(extra):,} rows under "
        "`extra_training`. Under `phrases`, all would be used."
    )
    return [extra[row] for row in sorted(Random(0).sample(range(len(extra)), MOST_EXTRA_ROWS))]


def _lacks_target(phrase: Phrase) -> bool:
    return phrase.doubtful or (phrase.names_target and phrase.start is None)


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
