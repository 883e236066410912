"""A whole study, and how its config is read."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self

import yaml
from pydantic import BeforeValidator, Field, ValidationError, field_validator, model_validator

from metaphorlab.config.base import Settings, UserPath, as_list, unknown
from metaphorlab.config.corpus import CorpusSources
from metaphorlab.config.embeddings import DEFAULT_EMBEDDINGS, Embeddings
from metaphorlab.config.language import LanguageCode
from metaphorlab.config.phrases import PhraseSources
from metaphorlab.config.scan import Annotation, Scan
from metaphorlab.config.targets import Target, Targets
from metaphorlab.errors import UserError

METHODS = ("mean", "weighted", "target-context")


class Study(Settings):
    """A study."""

    language: LanguageCode
    """The language's ISO 639 code, such as `el` or `en`."""
    corpus: CorpusSources = Field(default_factory=list)
    """[Your texts](inputs.md#the-corpus): files, folders, patterns, archives or URLs."""
    phrases: PhraseSources = Field(default_factory=list)
    """[Labelled tables](inputs.md#phrases), filled-in sheets, or a public data set."""
    extra_training: PhraseSources = Field(default_factory=list)
    """More labelled tables for the detector to learn from. They are never scored."""
    targets: Targets = Field(default_factory=list)
    """[The words](word-forms.md) to look for, or [`all`](every-word.md); unset, the phrases'."""
    embeddings: Embeddings = Field(default=DEFAULT_EMBEDDINGS, validate_default=True)
    """[The models of word meaning](embeddings.md) to compare and combine."""
    methods: Annotated[list[str], BeforeValidator(as_list)] = sorted(METHODS)
    """[How phrases become vectors](detector.md#methods). `mean`, the paper's, always runs."""
    starter: bool = True
    """Also learn from [our model-labelled sentences](detector.md#the-starter), where they apply."""
    scan: Scan = Scan()
    """Where `scan` and `candidates` look."""
    annotation: Annotation = Annotation()
    """The sheets that `candidates` writes."""
    seed: int = Field(default=1, ge=0, lt=2**31)
    """Fixes the random choices in training, tests and samples."""
    fold_seed: int | None = Field(default=None, ge=0, lt=2**31)
    """Deals other [test folds](paper.md#splits) without retraining embeddings; unset, `seed`."""
    reproducible: bool = False
    """Give exactly the same figures on every run, at any `--cores`. Training is slower."""
    results: UserPath = "results"
    """The folder for outputs. Files of yours that stand in a run's way stop it."""
    downloads: UserPath = "downloads"
    """The folder that keeps downloads."""
    note: str = ""
    """A remark to print at the top of the pages."""

    @property
    def phrase_paths(self) -> list[str]:
        sources = map(dict, [*self.phrases, *self.extra_training])
        return [
            it[key] for it in sources for key in ("path", "literal", "metaphorical") if key in it
        ]

    @property
    def all_words(self) -> bool:
        return self.targets == "all"

    @property
    def sought(self) -> list[Target]:
        """The lemmas to find in the texts: the targets, or those that the words must be near."""
        return self.scan.near if isinstance(self.targets, str) else self.targets

    @model_validator(mode="after")
    def _near_needs_all_words(self) -> Self:
        if self.scan.near and not self.all_words:
            raise ValueError("scan > near judges the words around its lemmas: add `targets: all`")
        return self

    @field_validator("methods")
    @classmethod
    def _known_methods(cls, methods: list[str]) -> list[str]:
        for method in set(methods).difference(METHODS):
            raise ValueError(unknown("method", method, list(METHODS)))
        return sorted(set(methods))


def parse_study(config: Mapping[str, Any]) -> Study:
    try:
        return Study.model_validate(dict(config))
    except ValidationError as error:
        problems = "\n".join(dict.fromkeys(f"  {_describe(each)}" for each in error.errors()))
        raise UserError(f"the config needs a change:\n{problems}") from None


def _describe(problem: Mapping[str, Any]) -> str:
    place = " > ".join(f"item {p + 1}" if isinstance(p, int) else p for p in problem["loc"])
    message = problem["msg"].removeprefix("Value error, ")
    if problem["type"] == "missing":
        message = "this key is required"
    elif problem["type"] != "value_error":
        message += f", not {problem['input']!r}"
    return f"{place}: {message}" if place else message


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        # YAML would keep the last of two `phrases:` and silently drop the other's labels.
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                problem = f"the key '{key.value}' is given twice; keep one, with a list if needed"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def read_config(path: str | Path) -> dict[str, Any]:
    try:
        config = yaml.load(Path(path).read_text(encoding="utf-8-sig"), _Loader)
    except FileNotFoundError:
        raise UserError(
            f"there is no {path} here. Go to your study's folder, or start one with "
            "`metaphorlab init DIR`."
        ) from None
    except UnicodeDecodeError:
        raise UserError(f"{path} is not in UTF-8. Save it as UTF-8.") from None
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        raise UserError(
            f"{path}{f', line {mark.line + 1}' if mark else ''}: {problem}. Write `key: value`, "
            "indent with spaces, and put a value with `:`, `*` or `#` in single quotes."
        ) from None
    if not isinstance(config, dict):
        raise UserError(f"{path} must hold lines such as `language: el`.")
    return config
