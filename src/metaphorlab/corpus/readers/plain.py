"""Plain text, and the corpus formats that are nearly that."""

import html
import re
from collections.abc import Iterator
from itertools import chain

from metaphorlab.corpus.formats import SPEECH_ID
from metaphorlab.corpus.readers.blocks import text_blocks, text_lines
from metaphorlab.corpus.readers.entry import Entry, Passage
from metaphorlab.corpus.readers.hyphens import mend_broken_words
from metaphorlab.tables.delimited import Layout, split_rows
from metaphorlab.text.paragraphs import WIDEST, split_paragraphs

_DOCUMENT = re.compile(r'<doc id="([^"\n]*)"[^\n]*>|</doc>')
_LEFTOVER_TAG = re.compile(r"</?[a-zA-Z]+(?: [a-z]+=[^<>\n]{0,300})? ?/?>")
_GUTENBERG_MARK = re.compile(
    r"^(?:\*{3}\s?|(?=End of))(START|END)\sOF\s(?:TH(?:E|IS)\s)?PROJECT\sGUTENBERG"
    r"(?:[^*]{0,200}\*{3}|.*)",
    re.M | re.I,
)
_STAGE_DIRECTION = re.compile(r"\[\[[^\[\]]*\]\]")
_ENTITY = re.compile(r"&#?\w+;")


def read_text(entry: Entry) -> Iterator[Passage]:
    for block in text_blocks(entry, _ends_prose):
        yield prose(entry, block)


def read_gutenberg(entry: Entry) -> Iterator[Passage]:
    """Each book between its START and END lines, without the header and the licence."""
    inside = True
    for block in text_blocks(entry, _ends_prose):
        parts = _GUTENBERG_MARK.split(re.sub(r"\r\n?", "\n", block))
        for text, mark in zip(parts[::2], [*parts[1::2], ""], strict=True):
            starts = mark.upper() == "START"
            if inside and not starts:
                yield prose(entry, text)
            inside = starts if mark else inside


def prose(entry: Entry, text: str) -> Passage:
    return Passage(entry.name, split_paragraphs(mend_broken_words(text, entry.language)))


def _ends_prose(line: bytes) -> bool:
    return line.isspace() or len(line) > 2 * WIDEST or bool(re.search(rb"\S{8}[.!?;]\s*$", line))


def read_wikiextractor(entry: Entry) -> Iterator[Passage]:
    """`<doc id="…" …>` and `</doc>` lines around a paragraph a line."""
    document = entry.name
    for block in text_blocks(entry, lambda line: line.startswith(b"</doc>")):
        parts = _DOCUMENT.split(block)
        for identifier, text in zip([None, *parts[1::2]], parts[::2], strict=True):
            document = f"{entry.name}#{identifier}" if identifier else document
            if text and not text.isspace():
                yield Passage(document, _LEFTOVER_TAG.sub(" ", unescaped(text)).split("\n"))


def unescaped(text: str) -> str:
    """Unlike `html.unescape`, it leaves what has no semicolon, as in `black&not white`."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def read_leipzig(entry: Entry) -> Iterator[Passage]:
    """`id<TAB>sentence` lines. Neighbours are unrelated, so each is a document of its own."""
    for line in text_lines(entry):
        identifier, _, sentence = line.partition("\t")
        yield Passage(f"{entry.name}#{identifier}", [sentence])


def read_parlamint(entry: Entry) -> Iterator[Passage]:
    """`id<TAB>speech` lines, with the transcriber's remarks in double brackets."""
    lines = text_lines(entry)
    for line in lines:
        if first := SPEECH_ID.match(line):
            for _, (identifier, *cells) in split_rows(chain([line], lines), Layout(first[1], 2)):
                speech = _STAGE_DIRECTION.sub(" ", first[1].join(filter(None, cells)))
                yield Passage(f"{entry.name}#{identifier.strip()}", [speech])
