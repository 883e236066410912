"""A key under which texts that differ only in case, accents or spacing are equal."""

import re
import unicodedata

# Only these marks are accents: those of Indic scripts, for one, are vowels.
_ACCENTS_AND_INVISIBLES = re.compile("[\u0300-\u036f\xad\u200b\u200e\u200f\u2060\ufeff]")
_APOSTROPHES = re.compile("[’‘\u02bc\u1fbd\u1fbf\u0384\xb4\u1ffd]")
_PUNCTUATION = r"[!-/:-@\[-`{-~«»·–—“”]"
_SPACE_BY_PUNCTUATION = re.compile(f" (?:(?={_PUNCTUATION})|(?<={_PUNCTUATION} ))")


def fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", _APOSTROPHES.sub("'", text))
    words = _ACCENTS_AND_INVISIBLES.sub("", letters).casefold().split()
    return _SPACE_BY_PUNCTUATION.sub("", " ".join(words))
