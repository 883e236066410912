"""The thing that is judged: one word in one sentence."""

from collections.abc import Mapping
from typing import NamedTuple


class Use(NamedTuple):
    sentence: str
    target: str | None = None
    """The lemma."""
    start: int | None = None
    """Where the target's word starts in `sentence`; None if it is not known."""
    end: int | None = None
    object: str | None = None


Forms = Mapping[str, Mapping[str, str]]
"""Each lemma's inflected forms, with their tags."""
