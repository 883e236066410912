"""A study's plan: every check before any job, and every name that its rules derive."""

import os
import shutil
from collections.abc import Mapping
from typing import Any

from metaphorlab.concordance import steps as concordance
from metaphorlab.config.embeddings import Encoder, Glove, Pretrained, Trained, named_embeddings
from metaphorlab.config.phrases import PhraseTable
from metaphorlab.config.study import parse_study
from metaphorlab.corpus import steps as corpus
from metaphorlab.corpus.sources import survey_study
from metaphorlab.detector import steps as detector
from metaphorlab.embeddings import steps as embeddings
from metaphorlab.embeddings.encoder import model_files, require_libraries
from metaphorlab.embeddings.vector_files import vector_format
from metaphorlab.errors import UserError
from metaphorlab.evaluation import steps as evaluation
from metaphorlab.features import steps as features
from metaphorlab.fingerprint import Snapshot, code_digest, module_path, remembered
from metaphorlab.phrases import steps as phrases
from metaphorlab.phrases.checking import TOO_FEW, check_phrases, dataset_names
from metaphorlab.phrases.page_labels import FILE_NAME
from metaphorlab.report import steps as report
from metaphorlab.results_folder import OUR_NAMES, check_results, plain_path
from metaphorlab.scan import steps as scan
from metaphorlab.scan.asking import check_columns, focus_of, records_of
from metaphorlab.scan.target_check import added_forms, check_targets, refuse_unfindable
from metaphorlab.starter import steps as starter
from metaphorlab.starter.choice import likeliest_embeddings, starter_embeddings
from metaphorlab.step import Size

STEPS = {
    name: step
    for stage in (
        corpus,
        phrases,
        embeddings,
        features,
        detector,
        starter,
        evaluation,
        scan,
        report,
        concordance,
    )
    for name, step in stage.STEPS.items()
}
# Below this, starting a job takes longer than its work, so jobs had better run side by side.
CORPUS_BYTES_PER_THREAD = 2_000_000
MOST_THREADS = 16
# A sheet for `targets: all` has the rows of this many targets.
TARGETS_WORTH = 10
# In this much text, 24 common verbs have about 2,000 uses: minutes of a large encoder.
MOST_BYTES_FOR_FULL_ENCODER = 5_000_000
NO_PHRASES = (
    "the config has no `phrases`, so there is nothing to learn from. To get a sheet to label, list "
    "some words under `targets` and run `metaphorlab run candidates`. Then list the sheet under "
    "`phrases`."
)


class StudyPlan:
    """Making one refuses a study that cannot run. `require_` methods add what one goal needs."""

    def __init__(self, config: Mapping[str, Any]) -> None:
        self.study = study = parse_study(config)
        check_results(study)
        self.results = plain_path(study.results)
        self.fold_seed = study.seed if study.fold_seed is None else study.fold_seed
        self.added_forms = added_forms(study.sought, study.language)
        self._plan_embeddings()
        if study.phrases or "embeddings" in config:
            self.require_corpus()
        self._plan_texts()
        self._plan_phrases()
        self._plan_detector()
        self._plan_scan()
        self._plan_targets()
        self._plan_encoders()

    def _plan_embeddings(self) -> None:
        self.embeddings = specs = named_embeddings(self.study.embeddings)
        self.encoders = [name for name in specs if isinstance(specs[name], Encoder)]
        self.static = [name for name in specs if name not in self.encoders]
        self.trained = [name for name in specs if isinstance(specs[name], Trained)]
        self.counts = {
            spec.counts: spec
            for spec in specs.values()
            if isinstance(spec, Glove) and spec.trainer == "glove"
        }
        self.embedding_files: dict[str, Snapshot] = {}
        for name, spec in specs.items():
            if isinstance(spec, Pretrained):
                vector_format(spec.path)
                self.embedding_files[name] = Snapshot.of([spec.path])
            elif isinstance(spec, Encoder):
                require_libraries()
                self.embedding_files[name] = Snapshot.of(model_files(spec.name))

    def _plan_texts(self) -> None:
        # The corpus and the other texts to scan go through the same rules.
        self.sources = {"corpus": self.study.corpus, "texts": self.study.scan.texts}
        self.surveys = {name: survey_study(self.study, it) for name, it in self.sources.items()}
        self.shards = {
            name: [f"{number:03}" for number in range(survey.shards)]
            for name, survey in self.surveys.items()
        }
        wanted = self.surveys["corpus"].size // CORPUS_BYTES_PER_THREAD
        self.training_threads = min(max(wanted, 1), MOST_THREADS)

    def _plan_phrases(self) -> None:
        study = self.study
        sources = [*study.phrases, *study.extra_training]
        self.datasets = dataset_names(sources)
        # A missing file is named by `check_phrases`.
        page_labels = os.path.join(study.annotation.folder, FILE_NAME)
        self.phrase_files = Snapshot.of(filter(os.path.isfile, [*study.phrase_paths, page_labels]))
        self.tables = [(it.path, it.sheet) for it in sources if isinstance(it, PhraseTable)]
        settings = study.model_dump(include={"phrases", "extra_training", "language"})
        self.phrase_summaries: list[dict[str, Any]] = remembered(
            f"phrases of {study.results}",
            [
                settings,
                self.added_forms,
                self.phrase_files.digest,
                code_digest(module_path("phrases.checking")),
            ],
            lambda: check_phrases(
                study.phrases,
                study.extra_training,
                study.language,
                page_labels,
                added=self.added_forms,
            ),
        )
        self.has_labels = bool(self.phrase_summaries)
        """Whether the user has any, though they may be too few to learn from."""
        self.page_labels = (
            page_labels if any("too_few" in it for it in self.phrase_summaries) else None
        )
        self.phrase_count = sum(each["labelled"] for each in self.phrase_summaries)
        # Sharing a small problem among threads gains less than running two jobs side by side.
        self.fitting_threads = self.numeric_threads(1 + self.phrase_count // 5000)

    def _plan_targets(self) -> None:
        study, texts = self.study, self.surveys[self.searched]
        self.target_check = check_targets(study.sought, study.language, texts, study.results)
        self.target_groups = {} if study.all_words else self.target_check.groups(study.sought)
        self.near = sorted(set(self.target_check.names.values())) if study.all_words else []
        is_one_stratum = study.all_words and not self.near
        self.sheet_rows = study.annotation.per_target * (TARGETS_WORTH if is_one_stratum else 1)

    def _plan_detector(self) -> None:
        study, size = self.study, self.surveys["corpus"].size
        self.learns = self.has_labels and not any(it.get("too_few") for it in self.phrase_summaries)
        """Whether there are labels to learn from and to cross-validate."""
        self.starters = (
            starter_embeddings(self.embeddings, study.language, size) if study.starter else []
        )
        """The embeddings in which the detector learns from the starter."""
        self.trains_in = list(self.embeddings) if self.learns else []
        """Those in which it learns from the user's labels, which may be too few to test it."""
        if not self.learns and self._has_labels_to_train():
            self.trains_in = likeliest_embeddings(self.embeddings, size)
        self.detector_embeddings = self.trains_in or self.starters
        self.has_detector = bool(self.detector_embeddings)
        self.detector_lexicons = [name for name in self.static if name in self.detector_embeddings]
        # The paper's method needs the vectors whole, and is the detector's if no other applies.
        self.has_compact_lexicons = "weighted" in study.methods

    def _has_labels_to_train(self) -> bool:
        lacking = any(it.get("too_few_to_train") for it in self.phrase_summaries)
        return self.has_labels and not lacking

    def _plan_scan(self) -> None:
        settings = self.study.scan
        self.searched = "texts" if settings.texts else "corpus"
        self.exclusions = {
            "forms": settings.exclude_forms,
            "documents": settings.exclude_documents,
            "language": self.study.language,
        }
        if settings.metadata:
            # It loads pyarrow, which other studies need not wait for.
            from metaphorlab.scan.metadata_check import check_metadata

            check_metadata(settings.metadata, self.surveys[self.searched])
        self.metadata_file = Snapshot.of(filter(None, [settings.metadata]))
        check_columns(self.study)
        self.focus = focus_of(self.study)
        self.rate_files = Snapshot.of(filter(None, [settings.metadata, *records_of(self.study)]))

    def _plan_encoders(self) -> None:
        full = self.study.scan.full_encoder
        if full is None:
            full = self.surveys[self.searched].size < MOST_BYTES_FOR_FULL_ENCODER
        # One pass over a sentence serves all its words, and a window needs a target to lie around.
        whole = self.study.all_words or (self.learns and not self._labels_name_targets())
        self.spares_encoders = bool(self.encoders) and self.has_detector and not (full or whole)
        """Whether a scan uses the quick detector."""

    def _labels_name_targets(self) -> bool:
        return any(each["targets"] for each in self.phrase_summaries if each["scored"])

    def result(self, name: str) -> str:
        """The path of an output, which may hold wildcards."""
        assert name.partition("/")[0] in {*OUR_NAMES, "{collection}"}, name
        return f"{self.results}/{name}"

    def made_by(self, trainer: str) -> list[str]:
        return [name for name, spec in self.embeddings.items() if spec.trainer == trainer]

    def numeric_threads(self, wanted: int) -> int:
        """Linear algebra rounds differently on different numbers of threads."""
        return 1 if self.study.reproducible else min(wanted, MOST_THREADS)

    def size(self, step: str, wildcards: Mapping[str, str], threads: int) -> Size:
        searches = step in scan.STEPS or step in concordance.STEPS
        text = self.surveys[wildcards.get("collection", self.searched if searches else "corpus")]
        specs = tuple(self.embeddings.values())
        if "embedding" in wildcards:
            specs = (self.embeddings[wildcards["embedding"]],)
        elif "counts" in wildcards:
            specs = (self.counts[wildcards["counts"]],)
        return Size(text.size, text.shards, self.phrase_count, specs, threads)

    def require_corpus(self) -> None:
        if self.trained and not self.study.corpus:
            raise UserError(
                f"there is no `corpus` to train {', '.join(self.trained)} on. Add `corpus` to the "
                "config, or list only pretrained models under `embeddings`."
            )

    def require_conda(self, enabled: bool, base_path: object = None) -> None:
        if self.made_by("glove-python") and not (enabled and (base_path or shutil.which("conda"))):
            remedy = (
                "Install conda (Miniforge has it; micromamba will not do)"
                if enabled
                else "Add `--sdm conda` to the command (conda must be installed)"
            )
            raise UserError(
                "`engine: glove-python` needs Python 3.8, which it gets from conda. "
                f"{remedy}, or leave `engine` out to use the built-in GloVe."
            )

    def require_detector(self) -> None:
        if not self.has_detector:
            unused = (
                "The starter needs a Greek `corpus` of some size, or a multilingual encoder under "
                "`embeddings`."
                if self.study.starter
                else "Delete `starter: false` to learn from the starter."
            )
            lack = f"{self.page_labels}: {TOO_FEW}" if self.page_labels else NO_PHRASES
            raise UserError(f"{lack}\n{unused}")
        # With no labels to study, a detector is made only to search with.
        if not self.learns:
            self.require_targets()

    def require_phrases(self) -> None:
        if not self.has_labels:
            raise UserError(NO_PHRASES)

    def require_search(self) -> None:
        if not self.sources[self.searched]:
            raise UserError("there is nothing to search. Give `corpus`, or `texts` under `scan`.")
        if not (self.study.targets or self._labels_name_targets()):
            raise UserError(
                "there are no words to look for. List their lemmas in the config, as in "
                "`targets: [cut, open]`, or give `phrases` with a `target` column."
            )
        self.require_targets()

    def require_targets(self) -> None:
        refuse_unfindable(self.target_check, self.study.language, self.surveys[self.searched])
