"""Vertical files and `word_TAG` text: the words as running text again, without tags or lemmas."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from metaphorlab.corpus.formats import tag_separator
from metaphorlab.corpus.readers.blocks import text_blocks, text_lines
from metaphorlab.corpus.readers.entry import Entry, Passage
from metaphorlab.corpus.readers.plain import unescaped
from metaphorlab.text.paragraphs import split_paragraphs

_DOCUMENTS = {"doc", "text", "speech", "article", "document", "file"}
_BLOCKS = {"s", "sentence", "p", "paragraph", "u", "seg", "head", "title", "div", *_DOCUMENTS}
# Attributes are often not escaped as XML would have them.
_TAG_LINE = re.compile(r"\s*<[/?!]?[A-Za-z-][^\t]*>\s*")
_TAG = re.compile(r"<(/?)([\w-]++)(.*?)>(?=\s*(?:<|$))")
_IDENTIFIER = re.compile(r"""\s(?:xml:)?id=(["'])(.+?)\1""")
_GLUE = "\0"
_NO_SPACE = re.compile(r" ?\0 ?| (?=[.,;:!?…»”)\]·\u037e]|n't\b|'\w{1,2}\b)|(?<=[«“(\[¿¡]) ")
_TREEBANK_SIGNS = {"-LRB-": "(", "-RRB-": ")", "``": "“", "''": "”"}
_LINES_TO_FIND_WORDS = 200
_LONG_PARAGRAPH_TOKENS = 5000


def read_vertical(entry: Entry) -> Iterator[Passage]:
    """A token a line, as CWB, Sketch Engine and TreeTagger have it, with tags on other lines."""
    lines = text_lines(entry)
    first = list(islice(lines, _LINES_TO_FIND_WORDS))
    column = _word_column(first)
    document, documents = entry.name, 0
    in_document = in_note = False
    words: list[str] = []
    for line in chain(first, lines, [""]):
        is_tag = "<" in line and _TAG_LINE.fullmatch(line)
        if not is_tag and line.strip():
            cells = line.split("\t", column + 1)
            if len(cells) > column and not in_note and not line.startswith("# "):
                words.append(cells[column].strip())
            if len(words) < _LONG_PARAGRAPH_TOKENS or words[-1] not in ".!?":
                continue
        for closes, name, attributes in _TAG.findall(line) if is_tag else [("/", "s", "")]:
            opens = not closes and not attributes.endswith("/")
            if name == "g":
                words.append(_GLUE)
            elif name == "note":
                in_note = opens
            elif name in _BLOCKS and words:
                yield Passage(document, [_running_text(words)])
                words = []
            if opens and name in _DOCUMENTS:
                found = _IDENTIFIER.search(attributes)
                # An unnamed <text> inside a <doc> is no new document.
                if found or name != "text" or not in_document:
                    documents += 1
                    document = f"{entry.name}#{html.unescape(found[2]) if found else documents}"
            if name in _DOCUMENTS and name != "text":
                in_document = opens


def _word_column(lines: list[str]) -> int:
    """The second, if the first numbers the tokens."""
    firsts = [line.split("\t")[0] for line in lines if "\t" in line]
    return int(sum(map(str.isdigit, firsts)) > 0.8 * len(firsts))


def read_tagged(entry: Entry) -> Iterator[Passage]:
    sign, fields = "", 0
    for block in text_blocks(entry):
        if not sign:
            sign = tag_separator(block.lstrip()) or max("_/|", key=block.count)
            counts = Counter(token.count(sign) for token in block[:10_000].split())
            fields = max(counts.most_common(1)[0][0], 1) if counts else 1
        lines = (re.sub(r"</?[a-zA-Z][^<>]*>", " ", line).split() for line in block.splitlines())
        texts = [_running_text([it.rsplit(sign, fields)[0] for it in line]) for line in lines]
        yield Passage(entry.name, split_paragraphs("\n".join(texts)))


def _running_text(words: list[str]) -> str:
    text = _NO_SPACE.sub("", " ".join(_TREEBANK_SIGNS.get(word, word) for word in words))
    return unescaped(text)
