"""Refusing a table that reads without a mistake, yet cannot mean what was understood of it."""

import random
from collections import defaultdict
from dataclasses import replace

import regex

from metaphorlab.errors import UserError
from metaphorlab.phrases.inflecting import forms_in
from metaphorlab.phrases.labels import CLASSES
from metaphorlab.phrases.phrase import Phrase
from metaphorlab.phrases.placing import place_targets
from metaphorlab.phrases.reading import Reading
from metaphorlab.text.copies import sentence_key
from metaphorlab.text.forms import Added
from metaphorlab.text.matching import TargetMatcher

FEWEST_ROWS = 5
"""A handful of odd rows is listed in the report, and stops nothing."""
# Inflecting takes time, so a sound table passes on the first few rows.
_SAMPLES = (8, 200)
_WORD = regex.compile(r"(?<!\S)[^\s\d\p{L}]*+\p{L}[^\s\d]*+(?!\S)")


def refuse_nonsense(reading: Reading, language: str, added: Added) -> None:
    phrases = [phrase for phrase in reading.phrases if phrase.label in CLASSES]
    _refuse_wordless(phrases, reading)
    _refuse_lost_targets([each for each in phrases if each.target], reading.name, language, added)
    _refuse_unplaced_repeats(phrases, reading.name)


def _most(some: list[Phrase], of: list[Phrase]) -> bool:
    return len(some) >= FEWEST_ROWS and 2 * len(some) > len(of)


def _refuse_wordless(phrases: list[Phrase], reading: Reading) -> None:
    wordless = [phrase for phrase in phrases if not _WORD.search(phrase.sentence)]
    if _most(wordless, phrases):
        column = reading.columns.get("sentence")
        raise UserError(
            f"{reading.name}: {len(wordless):,} of {len(phrases):,} sentences"
            f"{f' in the column {column!r}' if column else ''} have no words, such as"
            f" {wordless[0].sentence[:40]!r} in row {wordless[0].source_row}. Each row needs its"
            " whole sentence, also in a table with a row for each word. If another column has"
            " it, name that one with {path: FILE, columns: {sentence: HEADER}}"
        )


def _refuse_lost_targets(phrases: list[Phrase], name: str, language: str, added: Added) -> None:
    shuffled = random.Random(0).sample(phrases, min(len(phrases), _SAMPLES[-1]))
    for size in _SAMPLES:
        sample = [replace(phrase) for phrase in shuffled[:size]]
        matcher = TargetMatcher(language, forms_in(sample, language, added))
        for phrase in sample:
            # One at a time: whether a table counts from 1 is not for a sample to say.
            place_targets([phrase], matcher, language)
        lost = [phrase for phrase in sample if phrase.start is None]
        if 4 * len(lost) <= len(sample):
            return
    if _most(lost, sample):
        first = min(lost, key=lambda phrase: phrase.source_row)
        raise UserError(
            f"{name}: the target is not found in {len(lost)} of {len(sample)} sentences tried, such"
            f" as '{first.target}' in row {first.source_row}: {first.sentence[:80]!r}. Is"
            f" `language: {language}` right? If so, give each word's lemma as `target`, or its"
            " place as `target_index`, or ignore the column with `columns: {target: null}`"
        )


def _refuse_unplaced_repeats(phrases: list[Phrase], name: str) -> None:
    copies = defaultdict(list)
    for phrase in phrases:
        if not phrase.target and phrase.target_index is None:
            copies[sentence_key(phrase.sentence)].append(phrase)
    torn = [row for rows in copies.values() if len({it.label for it in rows}) > 1 for row in rows]
    if _most(torn, phrases):
        raise UserError(
            f"{name}: {len(torn):,} of {len(phrases):,} rows repeat a sentence with both labels,"
            f" such as row {torn[0].source_row}, and do not say which word they judge. Name the"
            " column that does, with {path: FILE, columns: {target_index: HEADER}} for a place"
            " counted from 0, or `target` for a lemma. Give each annotator a file of their own"
        )
