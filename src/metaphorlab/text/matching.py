"""Finding the uses of target lemmas in a sentence."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from metaphorlab.text.form_tags import HOMOGRAPH, PARTICIPLE, PASSIVE, SHARED, UNLIKELY
from metaphorlab.text.greek.homographs import fits, without_accent
from metaphorlab.text.tokens import Token, token_spans

_WORDS_LOOKED_BACK = 4
_CLAUSE_BREAK = re.compile(r"[,.;:!?…·\u037e\u0387()\[\]—–]")


class Match(NamedTuple):
    """A use of a lemma: `index` counts the sentence's tokens, `start` and `end` its characters."""

    lemma: str
    word: str
    index: int  # type: ignore[assignment]
    start: int
    end: int
    participle: bool
    passive: bool


class _Reading(NamedTuple):
    lemma: str
    tags: frozenset[str]


class TargetMatcher:
    """Finds lemmas by their forms, given as {lemma: {form: tags}}."""

    def __init__(self, language: str, forms: Mapping[str, Mapping[str, str]]) -> None:
        self._language = language
        self._readings: dict[str, list[_Reading]] = {}
        tag_sets: dict[str, frozenset[str]] = {}
        for lemma in sorted(forms):
            for form, tags in forms[lemma].items():
                if tags not in tag_sets:
                    tag_sets[tags] = frozenset(tags.split())
                reading = _Reading(lemma, tag_sets[tags])
                self._readings.setdefault(form, []).append(reading)
                # Capitals carry no accent.
                if language == "el" and (plain := without_accent(form)) != form:
                    self._readings.setdefault(plain, []).append(reading)
        self.words = set(self._readings)
        """Every token that can match."""

    def find(self, sentence: str) -> list[Match]:
        """The uses in running text, in order, at most one for a word."""
        tokens = token_spans(sentence, self._language)
        matches = []
        for index, token in enumerate(tokens):
            if token.word in self._readings:
                fitting = list(self._fitting(sentence, tokens, index))
                if fitting:
                    best = min(fitting, key=lambda reading: _doubt(reading, token.word))
                    matches.append(_match(best, token, index))
        return matches

    def locate(self, sentence: str, lemma: str) -> Match | None:
        """The use of a lemma in a sentence known to hold it, or None if no form of it is there.

        Of several, one that fits its context wins, then one that is no participle, then the first.
        """
        tokens = token_spans(sentence, self._language)
        ranked = [
            (
                reading not in self._fitting(sentence, tokens, index),
                PARTICIPLE in reading.tags,
                _match(reading, token, index),
            )
            for index, token in enumerate(tokens)
            for reading in self._readings.get(token.word, ())
            if reading.lemma == lemma
        ]
        return min(ranked, key=lambda each: each[:2])[2] if ranked else None

    def is_form(self, word: str, lemma: str | None) -> bool:
        return any(reading.lemma == lemma for reading in self._readings.get(word, ()))

    def _fitting(self, sentence: str, tokens: Sequence[Token], index: int) -> Iterator[_Reading]:
        word = tokens[index].word
        before = _words_before(sentence, tokens, index) if self._language == "el" else None
        for reading in self._readings[word]:
            if UNLIKELY not in reading.tags and (
                before is None or fits(word, reading.tags, before)
            ):
                yield reading


def _words_before(sentence: str, tokens: Sequence[Token], index: int) -> list[str]:
    words = []
    for at in range(index - 1, max(index - 1 - _WORDS_LOOKED_BACK, -1), -1):
        if _CLAUSE_BREAK.search(sentence, tokens[at].end, tokens[at + 1].start):
            break
        words.append(tokens[at].word)
    return words


def _doubt(reading: _Reading, word: str) -> tuple[bool, ...]:
    return reading.lemma != word, SHARED in reading.tags, HOMOGRAPH in reading.tags


def _match(reading: _Reading, token: Token, index: int) -> Match:
    lemma, tags = reading
    return Match(
        lemma, token.word, index, token.start, token.end, PARTICIPLE in tags, PASSIVE in tags
    )
