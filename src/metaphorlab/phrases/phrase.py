"""A phrase, from its row in a table to its row in the study."""

from dataclasses import dataclass, field

from metaphorlab.phrases.labels import UNLABELLED


@dataclass(slots=True)
class Phrase:
    """`label` is a class, a reason to set the row aside, or `unlabelled`."""

    sentence: str
    source: str
    source_row: int
    label: str = UNLABELLED
    target: str | None = None
    target_index: int | None = None
    """Counts the pieces between spaces, from 0."""
    start: int | None = None
    """With `end`, the target word's characters, once `place_targets` has found it."""
    end: int | None = None
    object: str | None = None
    id: str = ""
    split: str | None = None
    other: dict[str, str] = field(default_factory=dict)
    """The table's further columns."""

    def __post_init__(self) -> None:
        self.id = self.id or f"{self.source}:{self.source_row}"
