"""Text to tokens: the one definition, for the corpus, the phrases and prediction."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

import regex

from metaphorlab.text.languages import rules_of


class Token(NamedTuple):
    word: str
    start: int
    end: int


@cache
def _tokenizer(language: str) -> tuple[regex.Pattern[str], Callable[[str, str], str]]:
    rules = rules_of(language)
    return regex.compile(rules.word, regex.V1), lru_cache(maxsize=2**18)(rules.normalise)


def tokenize(text: str, language: str) -> list[str]:
    """The words and numbers of a text, normalised and in lower case."""
    pattern, normalise = _tokenizer(language)
    return [normalise(word, apostrophe) for word, apostrophe in pattern.findall(text)]


def has_word(text: str, language: str) -> bool:
    return _tokenizer(language)[0].search(text) is not None


def token_spans(text: str, language: str) -> list[Token]:
    """The tokens of `tokenize`, each with its place in `text`."""
    pattern, normalise = _tokenizer(language)
    return [Token(normalise(*found.groups()), *found.span(1)) for found in pattern.finditer(text)]


def spans_between(
    text: str, language: str, words: Sequence[str], first: int, last: int
) -> list[Token]:
    """`token_spans(text)[first:last]`, sooner, where `words` is known to be `tokenize(text)`."""
    found = islice(_tokenizer(language)[0].finditer(text), first, last)
    return [Token(word, *it.span(1)) for word, it in zip(words[first:last], found, strict=True)]
