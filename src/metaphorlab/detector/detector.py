"""A saved detector. It scores with NumPy alone, unless it holds an encoder."""

import json
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from metaphorlab.detector.blending import Blend, log_odds
from metaphorlab.detector.kernels import Likeness, slabs
from metaphorlab.detector.members import RIDGE, STARTER, RidgeMember, load_member
from metaphorlab.embeddings.encoder import EncoderModel, Span, require_libraries
from metaphorlab.errors import UserError
from metaphorlab.features.batch import Batch, Source
from metaphorlab.features.lexicon import Lexicon
from metaphorlab.features.uses import Use
from metaphorlab.features.words import CentredLexicon
from metaphorlab.text.forms import forms_of

if TYPE_CHECKING:
    import pandas as pd

# Raise this, and migrate, whenever the files or the meaning of a method's blocks change.
FORMAT = 3
BATCH = 8192
# Labels from running text have many lemmas, or many that occur once. A list of targets has neither.
FEW_LEMMAS, FEW_SINGLE_LABELS = 1000, 0.2
SHIPPED = Path(__file__).parents[1] / "starter" / "shipped"
STARTER_NOTICE = "rests on the starter, whose sentences are model-written and model-labelled"
"""Every page and answer says this of a detector that does."""


class Judged(NamedTuple):
    probabilities: np.ndarray
    """NaN where the detector knows none of the words."""
    kernels: Sequence[Likeness]
    weights: Sequence[float]

    def similarities(self) -> np.ndarray:
        """From 0 to 1, of each use to each of the detector's examples."""
        if not self.kernels:
            return np.empty((len(self.probabilities), 0))
        shares = (np.array(self.weights) / sum(self.weights)).astype(np.float32)
        return np.tensordot(shares, [it.whole() for it in self.kernels], axes=1)


def _migrated(saved: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Format 1 had one kind of member, and its encoders computed in float32. 3 only adds to 2."""
    if saved["format"] != 1:
        return saved
    members = [
        {**it, "kind": RIDGE, "encoder": it["encoder"] and {**it["encoder"], "exact": True}}
        for it in saved["members"]
    ]
    has_targets = json.loads((folder / "forms.json").read_bytes())
    return {**saved, "format": 2, "members": members, "judges_sentences": not has_targets}


class Detector:
    """Judges whether a word in a sentence is used metaphorically. See `load_detector`."""

    def __init__(self, folder: str | Path, language: str | None = None) -> None:
        self._folder = Path(folder)
        self._new_forms: dict[str, dict[str, str]] = {}
        self._defers_to_starter = False
        self._encoders: dict[str, EncoderModel] = {}
        if not (self._folder / "detector.json").is_file():
            raise UserError(
                f"{folder} is not a detector: it has no detector.json. Name the folder that a "
                "study wrote, such as results/detector."
            )
        with self._reading():
            saved = _migrated(self._json("detector"), self._folder)
            if saved["format"] not in range(2, FORMAT + 1):
                raise UserError(
                    f"{folder} has format {saved['format']}, and this metaphorlab reads formats "
                    f"up to {FORMAT}. Upgrade metaphorlab."
                )
            self.language = _language(saved["language"], language)
            self.threshold = float(saved["threshold"])
            self.judges_sentences = bool(saved.get("judges_sentences"))
            """Its own phrases named no word, though its extra training may have."""
            self.label_counts: dict[str, list[int]] = saved["label_counts"]
            """For each target, how many literal and metaphorical uses the user labelled."""
            self.forms: dict[str, dict[str, str]] = self._json("forms")
            members = saved["members"]
            self.rests_on_starter = any(member["kind"] == STARTER for member in members)
            self._members = [
                load_member(member, self._folder / "members" / f"{number}.npz")
                for number, member in enumerate(members)
            ]
            self._is_starter = np.array([member["kind"] == STARTER for member in members])
            weights = np.array([float(member["weight"]) for member in members])
            self._blend = Blend(weights, float(saved["intercept"]))
            encoders = {member["embedding"]: member["encoder"] for member in members}
            self._sources = {name: self._source(name, it) for name, it in encoders.items()}
            self.examples: dict[str, list[Any]] = self._json("examples")
            """Columns of the labelled phrases that it compares with."""
            self._check()

    def _source(self, name: str, encoder: dict[str, Any] | None) -> Source:
        if encoder:
            return partial(self._encode, name, encoder)
        lexicon = Lexicon(self._folder / "lexicons" / Path(name).name)
        lexicon.check()
        return CentredLexicon(lexicon, self.forms_of)

    def _encode(self, name: str, encoder: dict[str, Any], spans: Sequence[Span]) -> np.ndarray:
        if name not in self._encoders:
            exact = encoder.get("exact", False)
            self._encoders[name] = EncoderModel(encoder["name"], encoder["revision"], exact)
        return self._encoders[name].encode(spans)

    def _check(self) -> None:
        """Files of two detectors in one folder would give wrong answers in silence."""
        sizes = {len(self.examples[name]) for name in ("sentence", "target_start", "label")}
        if len(sizes | {it.size for it in self._members if isinstance(it, RidgeMember)}) > 1:
            raise ValueError("its examples do not belong to it")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError, LookupError, TypeError, EOFError, zipfile.BadZipFile) as error:
            raise UserError(
                f"the detector in {self._folder} is incomplete or damaged ({error}). Copy its "
                "whole folder again, or run the study again."
            ) from None

    def _json(self, name: str) -> Any:
        return json.loads((self._folder / f"{name}.json").read_bytes())

    def add_forms(self, forms: Mapping[str, dict[str, str]]) -> None:
        """Spare it inflecting these lemmas, should they be new to it."""
        self._new_forms |= forms

    def forms_of(self, lemma: str) -> dict[str, str]:
        """Only a lemma that is new to the detector needs the lemmatizer."""
        if lemma not in self.forms and lemma not in self._new_forms:
            self._new_forms[lemma] = forms_of(lemma, self.language)
        return (self.forms if lemma in self.forms else self._new_forms)[lemma]

    @property
    def knows_few_words(self) -> bool:
        """Whether its labels are of a list of targets, and so say little of other words."""
        counts = [sum(it) for it in self.label_counts.values()]
        is_list = len(counts) < FEW_LEMMAS and counts.count(1) < FEW_SINGLE_LABELS * sum(counts)
        # One from `targets: all` has no forms. Its rates need the scores that it was tested on.
        return is_list and bool(self.forms)

    def for_every_word(self) -> Self:
        """A copy for which a new lemma stands alone, as inflecting a whole text's takes minutes."""
        if self.judges_sentences:
            raise UserError(
                "this detector learnt from whole sentences, so it cannot tell one word from the "
                "next. Give its phrases a `target` column, and run the study again."
            )
        quick = copy(self)
        quick._sources = {
            name: CentredLexicon(it.lexicon, lambda lemma: self.forms.get(lemma, ()))
            if isinstance(it, CentredLexicon)
            else it
            for name, it in self._sources.items()
        }
        quick._defers_to_starter = self.knows_few_words and self.rests_on_starter
        return quick

    def judge(self, uses: Sequence[Use]) -> Iterator[Judged]:
        """The uses' results, a few at a time."""
        for start in range(0, len(uses), BATCH):
            batch = Batch(uses[start : start + BATCH], self.language, self._sources)
            for rows in slabs(len(batch.uses)):
                opinions = [member.score(batch, rows) for member in self._members]
                scores = np.column_stack([it.scores for it in opinions])
                blended = self._blend.probabilities(scores)
                if self._defers_to_starter:
                    new = [use.target not in self.label_counts for use in batch.uses[rows]]
                    alone = Blend(
                        self._is_starter / self._is_starter.sum(), log_odds(self.threshold)
                    )
                    blended = np.where(new, alone.probabilities(scores), blended)
                alike = [
                    (it.likeness, weight)
                    for it, weight in zip(opinions, self._blend.weights, strict=True)
                    if it.likeness is not None
                ]
                yield Judged(
                    np.where(batch.known[rows], blended, np.nan),
                    [likeness for likeness, _ in alike],
                    [weight for _, weight in alike],
                )

    def probabilities(self, uses: Sequence[Use]) -> np.ndarray:
        """The probability that each use is metaphorical; NaN where the detector abstains."""
        # Uses of one form share some of their work, if they come together.
        order = sorted(range(len(uses)), key=lambda row: uses[row].written.lower())
        judged = self.judge([uses[row] for row in order])
        probabilities = np.empty(len(uses))
        probabilities[order] = np.concatenate([[], *(some.probabilities for some in judged)])
        return probabilities

    def predict(
        self, text: Any, targets: str | Iterable[str] | None = None, all_words: bool = False
    ) -> "pd.DataFrame":
        """Judge a text, a list of texts, a `pathlib.Path` to a text or table, or a DataFrame.

        The words judged are the table's targets, or those in `targets`, or else those that the
        detector was trained on; with `all_words`, every content word. There is a row for each
        word, and for each sentence without one.
        """
        import pandas as pd

        from metaphorlab.detector.prediction import COLUMNS, predict
        from metaphorlab.detector.prediction_input import phrases_of

        answers = list(predict(self, phrases_of(text, self.language), targets, all_words))
        return pd.DataFrame(answers, columns=None if answers else COLUMNS).astype(
            {"probability": float}
        )


def _language(saved: str | None, given: str | None) -> str:
    """Only the shipped detector has no language of its own."""
    if saved is None and given is None:
        raise UserError("say which language the text is in, as in `--language el`.")
    if given is None:
        return str(saved)
    from metaphorlab.config.language import language_code

    try:
        code = language_code(given)
    except ValueError as error:
        raise UserError(f"language: {error}") from None
    if saved not in (None, code):
        raise UserError(f"this detector is for the language '{saved}', not '{code}'.")
    return code


def load_detector(folder: str | Path, language: str | None = None) -> Detector:
    """Open the folder that a study wrote, `results/detector`. No code in it is run.

    "starter" opens the detector that comes with metaphorlab, which must be told the `language`.
    """
    if folder == STARTER and not Path(folder, "detector.json").is_file():
        require_libraries()
        return Detector(SHIPPED, language)
    return Detector(folder, language)
