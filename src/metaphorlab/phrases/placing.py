"""Where each phrase's target stands in its sentence."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from metaphorlab.errors import UserError
from metaphorlab.phrases.phrase import Phrase
from metaphorlab.text.matching import TargetMatcher
from metaphorlab.text.tokens import Token, token_spans


def place_targets(phrases: Sequence[Phrase], matcher: TargetMatcher, language: str) -> None:
    """Set `start` and `end`, from `target_index` or else from the target's forms."""
    _refuse_counting_from_one(phrases, matcher, language)
    for phrase in phrases:
        if phrase.target_index is not None:
            # A piece such as τ'άνοιξε holds two words.
            found = max(
                _words_at(phrase.sentence, phrase.target_index, language),
                key=lambda token: (matcher.is_form(token.word, phrase.target), len(token.word)),
                default=None,
            )
            phrase.start, phrase.end = (found.start, found.end) if found else (None, None)
        elif phrase.target and (match := matcher.locate(phrase.sentence, phrase.target)):
            phrase.start, phrase.end = match.start, match.end


def _words_at(sentence: str, index: int, language: str) -> list[Token]:
    piece = next(islice(re.finditer(r"\S+", sentence), index, None))
    start = piece.start()
    return [
        Token(token.word, start + token.start, start + token.end)
        for token in token_spans(piece[0], language)
    ]


def _refuse_counting_from_one(
    phrases: Iterable[Phrase], matcher: TargetMatcher, language: str
) -> None:
    def holds_target(phrase: Phrase, index: int) -> bool:
        words = _words_at(phrase.sentence, index, language) if index >= 0 else []
        return any(matcher.is_form(token.word, phrase.target) for token in words)

    votes: Counter[str] = Counter()
    first: dict[str, int] = {}
    for phrase in phrases:
        if phrase.target_index is not None and phrase.target:
            late = not holds_target(phrase, phrase.target_index) and holds_target(
                phrase, phrase.target_index - 1
            )
            votes[phrase.source] += 1 if late else -1
            if late:
                first.setdefault(phrase.source, phrase.source_row)
    for source, lead in votes.items():
        if lead > 1:
            raise UserError(
                f"{source}, row {first[source]} and most others: target_index points at the word"
                " after the target; count from 0, not from 1"
            )
