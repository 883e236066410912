"""A shard's pieces of files, read as passages."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from metaphorlab.corpus.archives import MEMBERS, Member
from metaphorlab.corpus.formats import DIVISIBLE, HEAD_BYTES, format_of
from metaphorlab.corpus.legibility import illegible, is_legible
from metaphorlab.corpus.readers.conllu import read_conllu
from metaphorlab.corpus.readers.entry import Entry, Passage
from metaphorlab.corpus.readers.markup import read_xml
from metaphorlab.corpus.readers.office import read_opendocument, read_rtf, read_word
from metaphorlab.corpus.readers.pdf import read_pdf
from metaphorlab.corpus.readers.plain import (
    read_gutenberg,
    read_leipzig,
    read_parlamint,
    read_text,
    read_wikiextractor,
)
from metaphorlab.corpus.readers.subtitles import read_subtitles
from metaphorlab.corpus.readers.tables import read_delimited, read_jsonl, read_parquet
from metaphorlab.corpus.readers.tagged import read_tagged, read_vertical
from metaphorlab.corpus.readers.web import read_epub, read_html
from metaphorlab.corpus.sharding import Piece
from metaphorlab.corpus.skipping import HIDDEN, NotText, Remark, name_reason, printable
from metaphorlab.corpus.streams import Unpacker, opened
from metaphorlab.text.decoding import wide_encoding

READERS: dict[str, Callable[[Entry], Iterator[Passage]]] = {
    "text": read_text,
    "gutenberg": read_gutenberg,
    "wikiextractor": read_wikiextractor,
    "leipzig": read_leipzig,
    "parlamint": read_parlamint,
    "jsonl": read_jsonl,
    "parquet": read_parquet,
    "table": read_delimited,
    "xml": read_xml,
    "conllu": read_conllu,
    "vertical": read_vertical,
    "tagged": read_tagged,
    "subtitles": read_subtitles,
    "word": read_word,
    "opendocument": read_opendocument,
    "rtf": read_rtf,
    "html": read_html,
    "epub": read_epub,
    "pdf": read_pdf,
}


class Reader:
    """Reads pieces, and keeps account of the files that start in them."""

    def __init__(self, language: str, glancing: bool = False) -> None:
        """At a glance, a file is left as soon as it shows words of the language."""
        self.language, self._glancing = language, glancing
        self.files = 0
        self.skipped: list[Remark] = []
        self.doubtful: list[Remark] = []

    def passages(self, piece: Piece) -> Iterator[Passage]:
        with opened(piece.path) as unpacker:
            stream = unpacker.decompressed(unpacker.file)
            entry = Entry(printable(piece.path), stream, self.language, *piece[1:])
            with self._skipping(entry):
                if (kind := _format(entry.name, stream)) not in MEMBERS:
                    yield from self._read(entry, kind)
                    return
                for member in MEMBERS[kind](stream, unpacker):
                    if piece.stop is not None and member.offset >= piece.stop:
                        break
                    if member.offset + max(member.size, 1) > piece.start:
                        yield from self._member(entry, member, unpacker)

    def _member(self, archive: Entry, member: Member, unpacker: Unpacker) -> Iterator[Passage]:
        ends_here = archive.stop is None or archive.stop >= member.offset + member.size
        entry = archive._replace(
            name=f"{archive.name}/{printable(member.name)}",
            start=max(archive.start - member.offset, 0),
            stop=None if ends_here else (archive.stop or 0) - member.offset,
        )
        with self._skipping(entry):
            if reason := name_reason(member.name):
                raise NotText(reason)
            if any(part.startswith(".") and part.strip(".") for part in member.name.split("/")):
                raise NotText(HIDDEN)
            packed = member.open()
            stream = unpacker.decompressed(packed)
            if (kind := _format(entry.name, stream)) in MEMBERS:
                raise NotText("an archive inside an archive; unpack the outer one")
            if stream is not packed or kind not in DIVISIBLE or wide_encoding(stream.peek()):
                # It falls whole to the shard in which it starts.
                if entry.start:
                    return
                entry = entry._replace(stop=None)
            yield from self._read(entry._replace(stream=stream), kind)

    def _read(self, entry: Entry, kind: str) -> Iterator[Passage]:
        if entry.start:
            yield from (passage._replace(offset=entry.start) for passage in READERS[kind](entry))
            return
        has_text = legible = False
        doubt = ""
        for passage in _start_first(entry, kind) if self._glancing else READERS[kind](entry):
            if not legible:
                texts = passage.paragraphs or [sentence.text for sentence in passage.parsed]
                has_text = has_text or any(map(str.strip, texts))
                legible = is_legible(texts, self.language)
            doubt = doubt or passage.doubt
            yield passage
            if legible and self._glancing:
                break
        # The range that another shard reads may hold the text.
        if not has_text and entry.stop is None:
            raise NotText("no running text in it")
        if has_text and not legible:
            doubt = illegible(self.language)
        if doubt:
            self.doubtful.append({"file": entry.name, "reason": doubt})
        self.files += 1

    @contextmanager
    def _skipping(self, entry: Entry) -> Iterator[None]:
        try:
            yield
        except NotText as reason:
            if not entry.start:
                self.skipped.append({"file": entry.name, "reason": str(reason)})


def _start_first(entry: Entry, kind: str) -> Iterator[Passage]:
    """The head of a plain text, and then the whole file for whoever reads on."""
    if kind == "text":
        head = entry.stream.peek(HEAD_BYTES)[:HEAD_BYTES]
        yield Passage(entry.name, head.decode("utf-8-sig", "ignore").splitlines())
    yield from READERS[kind](entry)


def _format(name: str, stream: io.BufferedReader) -> str:
    return format_of(name, stream.peek(HEAD_BYTES)[:HEAD_BYTES])
