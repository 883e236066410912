"""A first look at one file: its format, its size as text and its digest."""

import os

from metaphorlab.corpus.archives import zip_members
from metaphorlab.corpus.formats import DIVISIBLE, HEAD_BYTES, NotText, check_name, format_of
from metaphorlab.corpus.streams import opened
from metaphorlab.fingerprint import file_digest
from metaphorlab.text.decoding import wide_encoding

USUAL_COMPRESSION = 4
MAX_COMPRESSED_PIECES = 8
"""Each piece of a compressed file must decompress all that comes before it."""
MAX_PIECES = 2**20


def name_reason(path: str) -> str:
    """Why a file is skipped for its name alone; empty if it is not."""
    try:
        check_name(path)
    except NotText as reason:
        return str(reason)
    return ""


def examine(path: str) -> tuple[str, int, int, str] | str:
    """The fields of `CorpusFile` after its path, or the reason to skip it."""
    with opened(path) as unpacker:
        stream = unpacker.decompressed(unpacker.file)
        head = stream.peek(HEAD_BYTES)[:HEAD_BYTES]
        try:
            kind = format_of(path, head)
        except NotText as reason:
            return str(reason)
        size, pieces = os.path.getsize(path), MAX_PIECES
        if kind == "zip":
            size = sum(member.size for member in zip_members(stream, unpacker))
        elif stream is not unpacker.file:
            size *= USUAL_COMPRESSION
            # bzip2 takes longer to decompress than its text takes to tokenize.
            pieces = 1 if path.endswith("bz2") else MAX_COMPRESSED_PIECES
    if kind not in DIVISIBLE or wide_encoding(head):
        pieces = 1
    return kind, size, pieces, file_digest(path)[:32]
