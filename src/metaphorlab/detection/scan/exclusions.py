"""The forms and documents that a user leaves out."""

import fnmatch
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metaphorlab.detection.scan.documents import clean_name, names_of
from metaphorlab.text.greek.orthography import without_accent
from metaphorlab.text.tokens import tokenize


class Exclusions(NamedTuple):
    forms: tuple[str, ...] = ()
    documents: tuple[str, ...] = ()

    @classmethod
    def given(cls, forms: Iterable[str], documents: Iterable[str], language: str) -> "Exclusions":
        return cls(
            tuple(sorted({" ".join(tokenize(form, language)) for form in forms})),
            tuple(sorted({clean_name(document) for document in documents})),
        )

    def keeps(self, forms: pa.Array, documents: pa.Array) -> np.ndarray:
        """Which hits stay, given each one's form and document."""
        # In capitals, a Greek form loses its accent.
        spellings = pa.array([*self.forms, *map(without_accent, self.forms)], forms.type)
        left_out = pa.array(self.among(pc.unique(documents).to_pylist()), documents.type)
        return ~np.asarray(pc.or_(pc.is_in(forms, spellings), pc.is_in(documents, left_out)))

    def among(self, documents: Iterable[str]) -> list[str]:
        """Those of the documents that are left out."""
        return matching_documents(self.documents, documents)


def matching_documents(patterns: Sequence[str], documents: Iterable[str]) -> list[str]:
    if not patterns:
        return []
    # Brackets and question marks occur in file names, so * is the only wildcard.
    globs = [re.sub(r"([\[?])", r"[\1]", pattern) for pattern in patterns]
    wanted = re.compile("|".join(fnmatch.translate(g + tail) for g in globs for tail in ("", "/*")))
    return [document for document in documents if any(map(wanted.match, names_of(document)))]
