"""Which format a file is in, going by its name and its first bytes.

Whatever is not recognised is read as prose, so each test asks for what prose never has.
"""

import re

from metaphorlab.corpus.skipping import (
    EXPORT,
    LEIPZIG_LIST,
    OUR_OUTPUT,
    NotText,
    name_reason,
    plain_name,
    suffix_of,
)
from metaphorlab.text.decoding import wide_encoding

HEAD_BYTES = 4096
ARCHIVES = {"zip", "tar"}
DIVISIBLE = {"text", "wikiextractor", "leipzig", "jsonl", "parquet", *ARCHIVES}
"""Formats that several shards can share by byte ranges."""
SPEECH_ID = re.compile(r' *"?(?:ParlaMint-[A-Z-]+_[^\s",;]+|[^\s",;]+\.u\d+)"? *([\t,;])')
"""The start of a line of ParlaMint's text, up to its separator."""

# A table that was saved from a spreadsheet may have a title and a header.
_TOP_ROWS = r"(?:.*\n){0,4}?"
_TAG_LINE = re.compile(r"\s*(?:<[/?!]?[A-Za-z-](?:[^<>\"]|\"[^\"]*\")*>\s*)+")

_BY_SUFFIX = {
    suffix: kind
    for kind, suffixes in {
        "jsonl": "jsonl ndjson",
        "parquet": "parquet",
        "table": "csv tsv",
        "xml": "xml tei",
        "conllu": "conllu",
        "zip": "zip",
        "tar": "tar tgz tbz2 txz",
        "word": "docx docm dotx",
        "opendocument": "odt ott fodt",
        "epub": "epub",
        "pdf": "pdf",
        "html": "html htm xhtml",
        "subtitles": "srt vtt",
        "vertical": "vrt vert vertical",
    }.items()
    for suffix in suffixes.split()
}
_PACKAGES = {"word", "opendocument", "epub"}
_OCR = f"OCR XML; {EXPORT}, or as PDF"
_XML_ROOTS = {
    _OCR: "alto pcgts",
    name_reason("a.eaf"): "annotation_document",
    "a raw Wikipedia dump; run WikiExtractor on it, and give its output": "mediawiki",
    "metadata, not running text": (
        "listperson listorg listevent listrelation listbibl taxonomy teiheader mets mods cmd "
        "metatranscript rdf urlset plist container"
    ),
    f"a transcription with tiers; {EXPORT}": "basic-transcription segmented-transcription",
    f"XML with layers of annotation; {EXPORT}": "folia d-spin xmi naf kaf graph treebank paula",
    f"a translation file, which mixes languages; {EXPORT}": "tmx xliff",
    f"a news feed or a blog's backup; {EXPORT}": "rss feed",
    f"a lexicon; {EXPORT}": "lift lexicalresource",
    "a document saved as XML; save it as .docx": "worddocument package workbook",
}
_UNREAD_ROOTS = {root: reason for reason, roots in _XML_ROOTS.items() for root in roots.split()}
_PROLOGUE = r"(?:\s*+(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*+(?:\[.*?\])?\s*>))*+\s*"
_ROOT = re.compile(rf"{_PROLOGUE}<(?:[\w.-]+:)?([\w.-]+)[\s>/]", re.S | re.I)
_HTML_ROOTS = {"html", "head", "body", "meta", "div", "p", "h1", "h2", "br"}
_UNREAD = {
    # The first line of a run, of `check`, of each form of `predict`, of a concordance and of a
    # sheet; and the mark on our pages.
    OUR_OUTPUT: (
        r"metaphorlab( [\d.]+)?: |Using (workflow specific )?profile|language {7}\w+\n"
        r"|probability +predicted +word|[^\n]*\bsheet_format\W+drawn_from"
        r'|\W*id\b[^\n]*[\t",;]probability[\t",;][^\n]*(predicted|class)'
        r'|<(?s:.*)(name="generator" content="metaphorlab|<title>Snakemake Report)'
    ),
    name_reason("a.textgrid"): r'File type = "ooTextFile',
    name_reason("a.cha"): r"@(UTF8|Begin)\s*\n|<(?s:.*)talkbank\.org/ns",
    "annotations of another file": r"T\d+\t\w+ \d+ \d+[\t;]",
    name_reason("a.tex"): r"(%.*\n\s*)*+\\documentclass\b",
    name_reason("a.ris"): r"TY  - [A-Z]+\n|@[a-zA-Z]+\{[^\s,]+,\n",
    _OCR: r"<(?s:.*)(class=.ocr_page|abbyy\.com/FineReader)",
    f"interlinear text; {EXPORT}": r"\\_sh v\d|<(?s:.*)<interlinear-text",
    f"a WebAnno table; {EXPORT}": r"#FORMAT=WebAnno",
    f"a treebank in brackets; {EXPORT}": r"\(\s*(ROOT|TOP)?\s*\([A-Z][A-Z$=\d-]*\s+\([A-Z]",
    "ParlaMint's metadata, not running text": (
        rf"{_TOP_ROWS}\W*(Text_ID\W+ID|ID\W+Title\W+From\W+To)\W*[\t,;]"
    ),
    "JSON, but not one record a line": r'\[\s*\{\s*"[^"\n]+"\s*:|\{\n\s*"[^"\n]+"\s*:',
}
_SIGNS = {
    "wikiextractor": r"<doc id=[^>\n]* title=",
    "parlamint": _TOP_ROWS + SPEECH_ID.pattern,
    "subtitles": (
        r"WEBVTT\b|\[Script Info\]|\{\d+\}\{\d+\}"
        r"|(\d+\s*\n)?[\d:]{5,8}[,.]\d+( *--> *|,)[\d:]{5,8}[,.]\d"
    ),
    "jsonl": r'\{ ?"[^"\n]+" ?:',
    "conllu": r"(#.*\n)*1(-\d)?(\t[^\t\n]+){9}\n",
}
_CONTROLS = bytes([*range(9), *range(14, 26), *range(28, 32)])
_LEIPZIG_LIST = re.compile(
    r"-(words\w*|co_[ns]|inv_(w|so)|sources|meta|sim_w_co|sentences_\w+)\.txt$"
)
_SPEAKER = re.compile(r"^[ \t]*\d*[ \t]*[^\s:]{1,20}:\s", re.M)
_TRANSCRIPTION_SIGNS = (r"\S::", r"\((\.|\d?\.\d+)\)", r"\(\(.+?\)\)", r"[^\s\[]\[[^\d\s]|°\S+°")


def format_of(path: str, head: bytes) -> str:
    """The format of a file whose content, once decompressed, starts with `head`."""
    suffix = suffix_of(path)
    if not head:
        raise NotText("empty")
    if kind := _binary_format(head, suffix):
        return kind
    is_whole = len(head) < HEAD_BYTES
    if encoding := wide_encoding(head):
        head = head.decode(encoding, "ignore").encode()
    start = head.decode(errors="replace").removeprefix("\ufeff").lstrip()
    start = start.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    for reason, sign in _UNREAD.items():
        if re.match(sign, start):
            raise NotText(reason)
    if len(head) - len(head.translate(None, _CONTROLS)) > len(head) / 50:
        raise NotText("not a text file")
    if re.match(r"\d+\t", start):
        if plain_name(path).endswith("-sentences.txt"):
            return "leipzig"
        if _LEIPZIG_LIST.search(plain_name(path)):
            raise NotText(LEIPZIG_LIST)
    return _text_format(start, suffix, is_whole)


def _binary_format(head: bytes, suffix: str) -> str | None:
    named = _BY_SUFFIX.get(suffix)
    if head[257:263] in (b"ustar\0", b"ustar "):
        return "tar"
    if head.startswith(b"%PDF-") or (named == "pdf" and b"%PDF-" in head):
        return "pdf"
    if head.startswith(b"{\\rtf"):
        return "rtf"
    if head.startswith(b"PAR1\x15"):
        return "parquet"
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        raise NotText("an old Office file, or one with a password; save it as .docx, without one")
    if head.startswith(b"PK\3\4"):
        if b"mimetypeapplication/epub+zip" in head[:100]:
            return "epub"
        if b"mimetypeapplication/vnd.oasis.opendocument.text" in head[:100]:
            return "opendocument"
        if named in (*_PACKAGES, "zip"):
            return named
        if re.search(rb"\0word/\w", head) or suffix == "doc":
            return "word"
        if suffix or b"[Content_Types].xml" in head or head[30:38] == b"mimetype":
            raise NotText("not a text file")
        return "zip"
    return named if named in (*ARCHIVES, "parquet") else None


def _text_format(start: str, suffix: str, is_whole: bool) -> str:
    named = _BY_SUFFIX.get(suffix)
    root = found[1].lower() if (found := _ROOT.match(start)) else None
    if root in _UNREAD_ROOTS:
        raise NotText(_UNREAD_ROOTS[root])
    if root == "document" and "opendocument.text" in start:
        return "opendocument"
    if root == "html" or start[:14].lower() == "<!doctype html":
        return "html"
    signed = next((kind for kind, sign in _SIGNS.items() if re.match(sign, start)), None)
    lines = [line for line in start.split("\n")[: None if is_whole else -1] if line.strip()]
    if named in (None, "xml", "table") and signed != "conllu" and _is_vertical(lines):
        return "vertical"
    if signed == "wikiextractor" and named != "vertical":
        return signed
    if kind := named or signed:
        return kind
    if suffix == "json":
        raise NotText("JSON, but not one record a line")
    if start.startswith(("<?xml", "<TEI", "<teiCorpus")):
        return "xml"
    if root in _HTML_ROOTS and re.search(r"(?i)</(p|div|h\d|title)>", start):
        return "html"
    return _plain_format(start, lines)


def _plain_format(start: str, lines: list[str]) -> str:
    if tag_separator(start):
        return "tagged"
    if len(lines) > 2 and _most(["\t" in line.strip() and " " not in line for line in lines]):
        raise NotText("a word list or a table, not running text")
    if len(_SPEAKER.findall(start)) >= max(len(lines) / 4, 2):
        counts = [len(re.findall(sign, start)) for sign in _TRANSCRIPTION_SIGNS]
        if sum(map(bool, counts)) > 1 and sum(counts) >= len(lines) / 5:
            raise NotText("a transcript with conversation analysts' signs; give its plain words")
    if "Project Gutenberg" in start[:300] or "PROJECT GUTENBERG" in start:
        return "gutenberg"
    return "text"


def _is_vertical(lines: list[str]) -> bool:
    """A token a line, with sentences marked by tags or by punctuation on lines of its own."""
    tokens = [line for line in lines if not (_TAG_LINE.fullmatch(line) or line.startswith("# "))]
    words = [line.partition("\t")[0] for line in tokens]
    if len(words) < 2 or not _most([" " not in word and "</" not in word for word in words]):
        return False
    has_stops = any(re.match(r"(\d+\t)?[.,!?;](\t|$)", line) for line in tokens)
    tags = {found[1] for line in lines if (found := re.fullmatch(r"<(\w+)( .*)?>", line))}
    if not _most(["\t" in line.strip() for line in tokens]):
        return has_stops and (bool(tags) or len(tokens) > 20)
    is_unspaced = _most([" " not in line for line in tokens])
    return has_stops or "s" in tags or (is_unspaced and bool(tags))


def tag_separator(text: str) -> str | None:
    """The sign between nearly every word and its tag, as in `cut_VERB`, if there is one."""
    words = re.sub(r"</?[a-zA-Z][^<>\n]*>", " ", text[:HEAD_BYTES]).split()
    for sign in "_/|":
        if len(words) >= 4 and text.count(sign, 0, HEAD_BYTES) >= 0.8 * len(words):
            tagged = re.compile(rf"[^{sign}]+[{sign}]([^{sign}]+[{sign}])?([A-Za-z$]|[^\w/]+$)")
            if sum(bool(tagged.match(word)) for word in words) >= 0.8 * len(words):
                return sign
    return None


def _most(facts: list[bool]) -> bool:
    return sum(facts) >= 0.9 * len(facts)
