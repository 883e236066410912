"""Answers for new text: the word judged, its probability and the evidence."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

import numpy as np

from metaphorlab.detector.detector import BATCH, STARTER_NOTICE, Detector
from metaphorlab.errors import UserError
from metaphorlab.features.uses import Use, content_uses
from metaphorlab.phrases.labels import CLASSES
from metaphorlab.phrases.phrase import Phrase
from metaphorlab.phrases.placing import place_targets
from metaphorlab.progress import progress
from metaphorlab.text.content_words import stretches
from metaphorlab.text.forms import canonical_lemma
from metaphorlab.text.matching import TargetMatcher

COLUMNS = [
    "id",
    "sentence",
    "word",
    "target",
    "start",
    "probability",
    "predicted",
    "note",
    "evidence",
]
SENTENCES_AT_ONCE = 512
NEIGHBOURS = 3

NO_TARGET = "not judged: no target word found"
NO_CONTENT = "not judged: no content word"
UNKNOWN_WORDS = "not judged: the detector knows none of these words"
NEW_TARGET = "this target is new to the detector"


def predict(
    detector: Detector,
    phrases: Sequence[Phrase],
    targets: str | Iterable[str] | None = None,
    all_words: bool = False,
) -> Iterator[dict[str, Any]]:
    """An answer for each word judged, and one for each sentence with nothing to judge."""
    if all_words and targets is not None:
        raise UserError("give targets or ask for all words, not both.")
    # The starter alone has no targets of its own, nor has a detector from `targets: all`.
    is_bare = targets is None and not (detector.forms or detector.judges_sentences)
    if all_words or (is_bare and not any(it.names_target for it in phrases)):
        return (it for _, answers in word_by_word(detector, phrases) for it in answers)
    return _for_targets(detector, phrases, targets)


def word_by_word(
    detector: Detector, phrases: Sequence[Phrase]
) -> Iterator[tuple[Phrase, list[dict[str, Any]]]]:
    """Each sentence, with the answers for its content words."""
    if detector.knows_few_words and not detector.rests_on_starter:
        logging.getLogger(__name__).warning(
            f"This detector learnt from {len(detector.label_counts):,} lemmas, and has no starter. "
            "It is likely to flag far too many of the other words."
        )
    detector, sentences = detector.for_every_word(), list(_sentences(phrases))
    starts = range(0, len(sentences), SENTENCES_AT_ONCE)
    for start in progress(starts, "batches of sentences", len(starts)):
        some = sentences[start : start + SENTENCES_AT_ONCE]
        words = [content_uses(phrase.sentence, detector.language) for phrase in some]
        verdicts = _verdicts(detector, [use for uses in words for use in uses])
        for phrase, uses in zip(some, words, strict=True):
            answers = [_answer(phrase, use, next(verdicts)) for use in uses]
            yield phrase, answers or [_answer(phrase, Use(phrase.sentence), {"note": NO_CONTENT})]


def _sentences(phrases: Sequence[Phrase]) -> Iterator[Phrase]:
    """A table may give a sentence once for each of its targets."""
    for _, run in groupby(phrases, lambda it: it.sentence if it.names_target else id(it)):
        phrase = next(run)
        yield from (replace(phrase, sentence=part) for part in stretches(phrase.sentence))


def _for_targets(
    detector: Detector, phrases: Sequence[Phrase], targets: str | Iterable[str] | None
) -> Iterator[dict[str, Any]]:
    language = detector.language
    lemmas = list(detector.forms) if targets is None else _lemmas(targets, language)
    place_targets(phrases, _matcher(detector, {p.target for p in phrases if p.target}), language)
    sought = _matcher(detector, [] if all(phrase.target for phrase in phrases) else lemmas)
    starts = range(0, len(phrases), BATCH)
    for start in progress(starts, "batches of sentences", len(starts)):
        pairs = [(p, use) for p in phrases[start : start + BATCH] for use in _uses(p, sought)]
        # A detector trained without targets judges whole sentences.
        judged = [use.start is not None or not (lemmas or use.target) for _, use in pairs]
        verdicts = _verdicts(
            detector, [use for (_, use), it in zip(pairs, judged, strict=True) if it]
        )
        for (phrase, use), is_judged in zip(pairs, judged, strict=True):
            yield _answer(phrase, use, next(verdicts) if is_judged else {"note": NO_TARGET})


def _matcher(detector: Detector, lemmas: Iterable[str]) -> TargetMatcher:
    return TargetMatcher(detector.language, {lemma: detector.forms_of(lemma) for lemma in lemmas})


def _lemmas(targets: str | Iterable[str], language: str) -> list[str]:
    listed = [targets] if isinstance(targets, str) else targets
    lemmas = [canonical_lemma(word, language) for item in listed for word in re.split("[,;]", item)]
    if not any(lemmas):
        raise UserError("the list of targets holds no word.")
    return list(filter(None, lemmas))


def _uses(phrase: Phrase, matcher: TargetMatcher) -> list[Use]:
    given = Use(phrase.sentence, phrase.target, phrase.start, phrase.end, phrase.object)
    if phrase.target:
        return [given]
    found = [
        given._replace(target=m.lemma, start=m.start, end=m.end)
        for m in matcher.find(phrase.sentence)
    ]
    if phrase.target_index is not None:
        found = [use for use in found if use.start == phrase.start]
    return found or [given]


def _verdicts(detector: Detector, uses: list[Use]) -> Iterator[dict[str, Any]]:
    results = (
        pair
        for some in detector.judge(uses)
        for pair in zip(some.probabilities, some.similarities(), strict=True)
    )
    labelled = bool(detector.examples["label"])
    for use, (probability, similarities) in zip(uses, results, strict=True):
        if np.isnan(probability):
            yield {"note": UNKNOWN_WORDS}
            continue
        nearest = (
            np.argpartition(-similarities, NEIGHBOURS)[:NEIGHBOURS] if len(similarities) else ()
        )
        is_new = labelled and use.start is not None and use.target not in detector.label_counts
        notes = [NEW_TARGET] * is_new + [STARTER_NOTICE] * detector.rests_on_starter
        yield {
            "probability": float(probability),
            "predicted": CLASSES[int(probability > detector.threshold)],
            "note": "; ".join(notes),
            "evidence": [
                {
                    "sentence": detector.examples["sentence"][row],
                    "start": detector.examples["target_start"][row],
                    "label": CLASSES[detector.examples["label"][row]],
                    "similarity": round(float(similarities[row]), 3),
                }
                for row in sorted(nearest, key=lambda row: -similarities[row])
            ],
        }


def _answer(phrase: Phrase, use: Use, verdict: dict[str, Any]) -> dict[str, Any]:
    return {
        **dict.fromkeys(COLUMNS),
        "id": phrase.id,
        "sentence": use.sentence,
        "word": use.written or None,
        "target": use.target,
        "start": use.start,
        "evidence": [],
        **verdict,
        **{f"given_{key}" if key in COLUMNS else key: cell for key, cell in phrase.other.items()},
    }
