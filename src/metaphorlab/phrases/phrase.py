"""A phrase, from its row in a table to its row in the study."""

from dataclasses import dataclass, field

from metaphorlab.phrases.labels import UNLABELLED

CHOSEN_SAMPLES = ("chosen", "browsed")
"""In a `sample` column: picked by the detector, or by a reader of the concordance."""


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
    doubtful: bool = False
    """Whether `target_index` points at what is no form of the target, and there is no other."""
    function_word: bool = False
    """Marked in a text annotated word by word, but no content word: it counts as missed."""
    object: str | None = None
    id: str = ""
    split: str | None = None
    agreed_label: str | None = None
    """What annotators settled on, having each given a `label`."""
    votes: tuple[str, ...] = ()
    """The label of each annotator, on a row that they have yet to settle."""
    other: dict[str, str] = field(default_factory=dict)
    """The table's further columns."""

    def __post_init__(self) -> None:
        self.id = self.id or f"{self.source}:{self.source_row}"

    @property
    def names_target(self) -> bool:
        return self.target is not None or self.target_index is not None

    @property
    def is_chosen(self) -> bool:
        """Such rows are no sample of anything, so they train and are never scored or tested."""
        cells = {header.lower(): cell.strip().lower() for header, cell in self.other.items()}
        if cells.get("sample"):
            return cells["sample"] in CHOSEN_SAMPLES
        # A sheet that has lost that column still gives a weight to its random rows alone.
        return bool(cells.get("drawn_from")) and cells.get("weight") == ""
