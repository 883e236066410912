"""The names by which users may call a document."""

import unicodedata


def clean_name(name: str) -> str:
    # macOS decomposes the accents in file names, and Windows writes backslashes.
    composed = unicodedata.normalize("NFC", name.strip())
    return composed.replace("\\", "/").removeprefix("./").rstrip("/")


def names_of(document: str) -> list[str]:
    """A document's path and each of its tails, with and without extensions; fullest first."""
    names = []
    for path in dict.fromkeys([clean_name(document), clean_name(document).split("#")[0]]):
        *folders, file = path.split("/")
        pieces = file.split(".")
        for kept in range(len(pieces), 0, -1):
            stem = ".".join(pieces[:kept])
            names += ["/".join([*folders[cut:], stem]) for cut in range(len(folders) + 1)]
    return names
