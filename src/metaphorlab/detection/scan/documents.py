"""The names by which users may call a document."""

import posixpath
import unicodedata


def clean_name(name: str) -> str:
    # macOS decomposes the accents in file names, and Windows writes backslashes.
    composed = unicodedata.normalize("NFC", name.strip())
    return composed.replace("\\", "/").removeprefix("./").rstrip("/")


def names_of(document: str) -> list[str]:
    """The tails of a document's path, with and without extensions; the most exact names first.

    A document inside a file, as in `wiki.xml#12`, also goes by its id and by the file's names.
    """
    whole = clean_name(document)
    path, _, identifier = whole.partition("#")
    names = [*_tails(whole), identifier] if identifier else []
    while True:
        names += _tails(path)
        path, extension = posixpath.splitext(path)
        if not extension:
            return names


def _tails(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[cut:]) for cut in range(len(parts))]
