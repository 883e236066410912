"""Where labelled phrases come from."""

from os import PathLike
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, field_validator

from metaphorlab.config.base import Settings, UserPath, as_list, unknown

DATASET_NAMES = [
    "oyxoy-verbs",
    "oyxoy",
    "moh-x",
    "trofi",
    "trofi-clusters",
    "vua-verbs",
    "gutierrez",
    "vua20",
    "cometa",
]
COLUMN_ROLES = [
    "left",
    "keyword",
    "right",
    "sentence",
    "label",
    "target",
    "target_index",
    "object",
    "id",
    "split",
    "agreed_label",
    "word",
]
LABEL_MEANINGS = [
    "literal",
    "metaphorical",
    "borderline",
    "metonymy",
    "collocation",
    "not this word",
    "unlabelled",
]
# YAML reads all of these as one value.
_YAML_BOOLEANS = {True: ("true", "yes", "on"), False: ("false", "no", "off")}


class PhraseTable(Settings):
    """A table of phrases. A plain file name stands for `{path: NAME}`."""

    path: UserPath
    """[A table](inputs.md#tables), or [a marked text](every-word.md#training-on-whole-texts)."""
    columns: dict[str, str | None] = Field(default_factory=dict)
    """Headers that are not recognised, as in `{sentence: Excerpt}`; null ignores a column."""
    labels: dict[str, str] = Field(default_factory=dict)
    """Labels that are not recognised, as in `{trope: metaphorical}`."""
    sheet: str | None = Field(default=None, coerce_numbers_to_str=True)
    """The name of the worksheet; unset, the visible one with the most known headers."""

    @field_validator("columns", mode="before")
    @classmethod
    def _known_roles(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        roles = {"target" if role == "verb" else role: header for role, header in given.items()}
        for role in roles:
            if role not in COLUMN_ROLES:
                raise ValueError(unknown("column", str(role), COLUMN_ROLES))
        return {role: None if header is None else str(header) for role, header in roles.items()}

    @field_validator("labels", mode="before")
    @classmethod
    def _known_meanings(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        for meaning in given.values():
            if meaning not in LABEL_MEANINGS:
                problem = unknown("meaning", str(meaning), LABEL_MEANINGS)
                raise ValueError(f"{problem} (your label goes first: {{trope: metaphorical}})")
        return {
            spelling: meaning
            for label, meaning in given.items()
            for spelling in (_YAML_BOOLEANS[label] if isinstance(label, bool) else [str(label)])
        }


class PhraseLists(Settings):
    """Two text files with a sentence on each line, as the paper had them."""

    literal: UserPath
    """The file of literal sentences."""
    metaphorical: UserPath
    """The file of metaphorical sentences."""


class PublicDataset(Settings):
    """A published set, downloaded once into `downloads`."""

    dataset: str
    """oyxoy-verbs, oyxoy, moh-x, trofi, trofi-clusters, vua-verbs, gutierrez, vua20 or cometa."""

    @field_validator("dataset")
    @classmethod
    def _known_name(cls, given: str) -> str:
        if given not in DATASET_NAMES:
            raise ValueError(unknown("data set", given, DATASET_NAMES))
        return given


PhraseSource = PhraseTable | PhraseLists | PublicDataset
_KINDS = (PublicDataset, PhraseLists, PhraseTable)


def _by_keys(given: Any) -> PhraseSource:
    if isinstance(given, PhraseSource):
        return given
    if isinstance(given, str | PathLike):
        return PhraseTable(path=str(given))
    if not isinstance(given, dict) or not given:
        raise ValueError(
            "give a file name, {path: FILE}, {literal: FILE, metaphorical: FILE} or {dataset: NAME}"
        )
    for kind in _KINDS:
        if given.keys() & kind.model_fields.keys():
            return kind.model_validate(given)
    keys = [key for kind in _KINDS for key in kind.model_fields]
    raise ValueError(unknown("key", str(next(iter(given))), keys))


PhraseSources = Annotated[
    list[Annotated[PhraseSource, BeforeValidator(_by_keys)]], BeforeValidator(as_list)
]
