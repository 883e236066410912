"""The starter's sentences, where a `*` stands before each metaphorical word, and its word lists."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from metaphorlab.features.uses import Use, every_word

FOLDER = Path(__file__).parent / "sentences"
LISTS = Path(__file__).parent / "words"
# Of a word that is never marked, as most are articles and the like, further uses teach nothing.
MOST_USES_IF_NEVER_MARKED = 10


class Marked(NamedTuple):
    file: Path
    line: int
    text: str

    @property
    def language(self) -> str:
        return self.file.parent.name

    @property
    def sentence(self) -> str:
        return self.text.replace("*", "")

    @property
    def starts(self) -> set[int]:
        """Where the marked words start in `sentence`."""
        return {it.start() - before for before, it in enumerate(re.finditer(r"\*", self.text))}


class Word(NamedTuple):
    use: Use
    label: int
    source: Marked


def languages() -> list[str]:
    return sorted({file.parent.name for file in FOLDER.glob("*/*.txt")})


def sentences_in(wanted: Iterable[str]) -> list[Marked]:
    return [
        Marked(file, line, text)
        for language in wanted
        for file in sorted(FOLDER.glob(f"{language}/*.txt"))
        for line, text in enumerate(file.read_text("utf-8").splitlines(), 1)
    ]


def words_of(sentences: Iterable[Marked]) -> Iterator[Word]:
    for marked in sentences:
        starts = marked.starts
        for use in every_word(marked.sentence, marked.language):
            yield Word(use, int(use.start in starts), marked)


def worth_learning(words: Sequence[Word]) -> list[Word]:
    forms = [word.use.written.lower() for word in words]
    marked = {form for form, word in zip(forms, words, strict=True) if word.label}
    counts: Counter[str] = Counter()
    kept = []
    for row in np.random.default_rng(0).permutation(len(words)).tolist():
        counts[forms[row]] += 1
        if forms[row] in marked or counts[forms[row]] <= MOST_USES_IF_NEVER_MARKED:
            kept.append(row)
    return [words[row] for row in sorted(kept)]


def word_lists(language: str, name: str) -> dict[str, str]:
    """A file's lines, each of which is a heading, a colon and some words."""
    lines = (LISTS / language / f"{name}.txt").read_text("utf-8").splitlines()
    return dict(line.split(": ") for line in lines)


def kinds_in(language: str, name: str) -> list[list[str]]:
    return [words.split() for words in word_lists(language, name).values()]


def pairs_in(language: str) -> Iterator[tuple[Use, int]]:
    """Each verb or adjective with one noun. A `|` parts its literal nouns from the others."""
    for head, nouns in word_lists(language, "partners").items():
        for label, some in enumerate(nouns.split("|")):
            for number, noun in enumerate(some.split()):
                # In a text the noun may stand on either side.
                at = number % 2
                tokens = [noun, head] if at else [head, noun]
                yield Use(" ".join(tokens), tokens=tokens, token_index=at), label
