"""CoNLL-U, whose sentences, tokens and lemmas are taken as given and only normalised."""

import re
from collections.abc import Iterator
from itertools import groupby

from metaphorlab.corpus.readers.blocks import text_lines
from metaphorlab.corpus.readers.entry import Entry, ParsedSentence, Passage
from metaphorlab.errors import UserError
from metaphorlab.text.tokens import tokenize

_COMMENT = re.compile(r"#\s*(text|newdoc(?: id)?)\s*(?:=\s*(.*))?$")
_ID = re.compile(r"(\d+)(?:([-.])(\d+))?")


def read_conllu(entry: Entry) -> Iterator[Passage]:
    document = entry.name
    numbered = enumerate(text_lines(entry), 1)
    for _, group in groupby(numbered, key=lambda line: not line[1].strip()):
        text, rows = None, []
        for number, line in group:
            if comment := _COMMENT.match(line):
                if comment[1] == "text":
                    text = comment[2]
                else:
                    document = f"{entry.name}#{comment[2] or number}"
            elif line.strip() and not line.startswith("#"):
                rows.append(line.split("\t"))
                if len(rows[-1]) != 10 or not _ID.fullmatch(rows[-1][0]):
                    raise UserError(
                        f"{entry.name}, line {number}: a CoNLL-U word needs a number and nine more "
                        "fields, separated by tabs. Mend or delete the line."
                    )
        sentence = _sentence(text, rows, entry.language)
        if sentence.tokens:
            yield Passage(document, parsed=[sentence])


def _sentence(text: str | None, rows: list[list[str]], language: str) -> ParsedSentence:
    """A contraction stays one token, as in phrases; its parts and empty nodes are left out."""
    written, tokens = [], []
    lemmas: list[str | None] = []
    covered = 0
    for identifier, form, lemma, *_, misc in rows:
        if "." in identifier or int(identifier.split("-")[0]) <= covered:
            continue
        covered = int(identifier.split("-")[-1])
        written.append(form if "SpaceAfter=No" in misc else f"{form} ")
        words, bases = tokenize(form, language), tokenize(lemma, language)
        tokens += words
        lemmas += bases if len(bases) == len(words) else [None] * len(words)
    return ParsedSentence((text or "".join(written)).strip(), tokens, lemmas)
