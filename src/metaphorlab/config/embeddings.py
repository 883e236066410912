"""The embeddings that a study trains or loads."""

import os
import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Discriminator,
    Field,
    field_validator,
    model_validator,
)

from metaphorlab.config.base import Settings, UserPath, as_list, unknown

MAX_DIMENSIONS = 4096
COMPRESSION_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")


def _not_a_truth_value(given: Any) -> Any:
    if isinstance(given, bool):
        raise ValueError(f"give a number, not {str(given).lower()}")
    return given


Count = Annotated[int, Field(ge=1), BeforeValidator(_not_a_truth_value)]
Rate = Annotated[float, Field(gt=0, allow_inf_nan=False), BeforeValidator(_not_a_truth_value)]
Dimensions = Annotated[
    list[Annotated[Count, Field(le=MAX_DIMENSIONS)]], Field(min_length=1), BeforeValidator(as_list)
]


class Embedding(Settings):
    """What every embedding has."""

    model: str
    """One of word2vec, skipgram, fasttext, glove, pretrained and encoder."""
    label: str | None = None
    """Its name in the results. A trained model's dimension is added to it."""

    @field_validator("label")
    @classmethod
    def _fit_for_a_file_name(cls, label: str | None) -> str | None:
        if label is not None and not re.fullmatch(r"\w[\w.-]{0,79}", label):
            raise ValueError("use up to 80 letters, digits, dots, hyphens and underscores")
        return label

    @property
    def trainer(self) -> str:
        """The model, but with GloVe's engines told apart."""
        return self.model

    def named(self) -> list[tuple[str, Self]]:
        """The embeddings that this item stands for, each with its name."""
        raise NotImplementedError

    def _name(self, source: str) -> str:
        return self.label or f"{self.model}-" + re.sub(r"[^\w.-]+", "-", source)


class Trained(Embedding):
    """A model trained on the corpus."""

    USUAL_EPOCHS: ClassVar[int] = 5

    dimensions: Dimensions = Field(default=[200])
    """The lengths of the vectors; one model is trained for each."""
    epochs: Count | None = None
    """Passes over the corpus; unset, more for a small corpus and fewer for a large one."""
    min_count: Count | None = None
    """Rarer words get no vector; unset, from 1 for a small corpus to 10 for a large one."""
    window: Annotated[Count, Field(le=100)] = 5
    """How many words on each side are a word's context."""
    lemmas: bool = False
    """Train on lemmas instead of word forms."""

    @property
    def dimension(self) -> int:
        """The one dimension of an entry of `named_embeddings`."""
        (only,) = self.dimensions
        return only

    @property
    def units(self) -> str:
        return "lemmas" if self.lemmas else "words"

    def for_training(self) -> dict[str, Any]:
        """What decides the vectors of an entry of `named_embeddings`, as plain data."""
        settings = self.model_dump(exclude={"label"})
        return settings | {"dimensions": self.dimension, "usual_epochs": self.USUAL_EPOCHS}

    def named(self) -> list[tuple[str, Self]]:
        stem = self.label or self.model + ("-lemmas" if self.lemmas else "")
        return [
            (f"{stem}-{size}", self.model_copy(update={"dimensions": [size]}))
            for size in dict.fromkeys(self.dimensions)
        ]


class NegativeSampling(Trained):
    """A model that learns to tell a word's neighbours from random words."""

    learning_rate: Annotated[Rate, Field(le=1)] = 0.025
    """The first step size; it falls to nearly nothing by the last epoch."""
    negative: Annotated[Count, Field(le=100)] = 5
    """Random words set against each real one."""
    sample: Annotated[float, Field(ge=0, lt=1)] | None = None
    """Words above this share of the corpus are thinned out; unset, 0.001 or 0.0001."""


class Word2vec(NegativeSampling):
    """word2vec's continuous bag of words (CBOW), as in the paper."""

    model: Literal["word2vec"]
    """Chooses this model."""
    dimensions: Dimensions = Field(default=[450])
    """The lengths of the vectors; one model is trained for each."""


class Skipgram(NegativeSampling):
    """word2vec's skip-gram, which is better than CBOW for rare words."""

    model: Literal["skipgram"]
    """Chooses this model."""


class FastText(NegativeSampling):
    """Skip-gram with pieces of words, which gives unseen forms a vector too."""

    model: Literal["fasttext"]
    """Chooses this model."""
    min_n: Count = 3
    """The fewest characters in a piece."""
    max_n: Count = 6
    """The most characters in a piece."""
    buckets: Annotated[Count, Field(le=10_000_000)] | None = None
    """How many vectors the pieces share; unset, four for each word, up to 250,000."""

    @model_validator(mode="after")
    def _ordered_lengths(self) -> Self:
        if self.min_n > self.max_n:
            raise ValueError(f"min_n ({self.min_n}) must not be above max_n ({self.max_n})")
        return self


class Glove(Trained):
    """GloVe, as in the paper."""

    USUAL_EPOCHS: ClassVar[int] = 25

    model: Literal["glove"]
    """Chooses this model."""
    dimensions: Dimensions = Field(default=[400])
    """The lengths of the vectors; one model is trained for each."""
    window: Annotated[Count, Field(le=100)] = 10
    """How many words on each side are a word's context."""
    learning_rate: Rate | None = None
    """The step size; unset, 0.2, or the library's own 0.05 with `engine: glove-python`."""
    engine: Literal["native", "glove-python"] = "native"
    """`glove-python` trains with glove-python-binary, and needs conda and `--sdm conda`."""

    @property
    def trainer(self) -> str:
        return self.model if self.engine == "native" else self.engine

    @property
    def counts(self) -> str:
        """A name shared by the models that can train on the same co-occurrence counts."""
        return f"{self.units}-window-{self.window}-min-{self.min_count or 'auto'}"

    def for_training(self) -> dict[str, Any]:
        rate = self.learning_rate or (0.2 if self.engine == "native" else 0.05)
        return super().for_training() | {"learning_rate": rate}


class Pretrained(Embedding):
    """Word vectors from a file."""

    model: Literal["pretrained"]
    """Chooses this model."""
    path: UserPath
    """A .vec or .txt file, or word2vec's or fastText's .bin; it may be compressed."""
    max_words: Count | None = None
    """Read only this many words from the top of the file, where the most frequent are."""
    lemmas: bool = False
    """The file's words are lemmas."""

    def named(self) -> list[tuple[str, Self]]:
        return [(self._name(uncompressed_name(self.path).stem), self)]


class Encoder(Embedding):
    """A contextual encoder, such as XLM-RoBERTa."""

    model: Literal["encoder"]
    """Chooses this model."""
    name: UserPath
    """The model's name on Hugging Face, or its folder."""
    revision: str | None = None
    """The branch, tag or commit to use."""

    @property
    def place(self) -> str:
        """The name, or the whole path of a folder, which a detector must find from anywhere."""
        return os.path.realpath(self.name) if os.path.isdir(self.name) else self.name

    def named(self) -> list[tuple[str, Self]]:
        return [(self._name(PurePath(self.name).name), self)]


def uncompressed_name(path: str | PurePath) -> PurePath:
    name = PurePath(PurePath(path).name)
    return name.with_suffix("") if name.suffix.lower() in COMPRESSION_SUFFIXES else name


Spec = Word2vec | Skipgram | FastText | Glove | Pretrained | Encoder
MODELS = ["word2vec", "skipgram", "fasttext", "glove", "pretrained", "encoder"]


def _with_known_model(given: Any) -> Any:
    if isinstance(given, Embedding):
        return given
    item = {"model": given} if isinstance(given, str) else given
    if not isinstance(item, dict) or "model" not in item:
        raise ValueError(f"give a `model`, one of: {', '.join(MODELS)}")
    model = str(item["model"]).strip().lower()
    if model not in MODELS:
        raise ValueError(unknown("model", str(item["model"]), MODELS))
    return {**item, "model": model}


def named_embeddings(embeddings: Iterable[Spec]) -> dict[str, Spec]:
    """Each embedding of a study by its name, with an entry for each dimension."""
    named: dict[str, Spec] = {}
    for item in embeddings:
        for name, spec in item.named():
            # Names become files, and some file systems ignore case.
            if name.casefold() in map(str.casefold, named):
                raise ValueError(f"two embeddings are named '{name}'; give one its own `label`")
            named[name] = spec
    return named


def _with_distinct_names(embeddings: list[Spec]) -> list[Spec]:
    if not named_embeddings(embeddings):
        raise ValueError("list at least one model, or leave the key out to get the defaults")
    return embeddings


Embeddings = Annotated[
    list[Annotated[Spec, Discriminator("model"), BeforeValidator(_with_known_model)]],
    BeforeValidator(as_list),
    AfterValidator(_with_distinct_names),
]
DEFAULT_EMBEDDINGS: Any = [
    {"model": "word2vec"},
    {"model": "glove"},
    {"model": "skipgram", "lemmas": True},
]
