"""`metaphorlab check`: what a config and its inputs were taken to mean."""

from argparse import Namespace
from textwrap import indent

from metaphorlab.config.embeddings import Encoder, Pretrained, named_embeddings
from metaphorlab.config.files import read_config
from metaphorlab.config.study import parse_study
from metaphorlab.corpus.sources import survey_study
from metaphorlab.detection.scan import requirements
from metaphorlab.embeddings.encoder import require_libraries
from metaphorlab.embeddings.planning import refuse_training_without_corpus
from metaphorlab.embeddings.vector_files import vector_format
from metaphorlab.errors import UserError
from metaphorlab.phrases.checking import check_phrases, describe
from metaphorlab.text.forms import canonical_lemma


def execute(arguments: Namespace) -> None:
    study = parse_study(read_config(arguments.configfile))
    embeddings = named_embeddings(study.embeddings)
    if not study.corpus and study.phrases:
        refuse_training_without_corpus(embeddings)
    for spec in embeddings.values():
        if isinstance(spec, Pretrained):
            vector_format(spec.path)
        elif isinstance(spec, Encoder):
            require_libraries()
    summaries = check_phrases(study.phrases, study.extra_training, study.language)
    if not study.phrases:
        if not study.targets:
            raise UserError(
                "the config needs labelled `phrases`, or `targets` to make a sheet for."
            )
        requirements.check_search(study, False)
    requirements.check_sheet_folder(study)
    requirements.metadata_digest(study)
    understood = {
        "language": study.language,
        "corpus": survey_study(study, study.corpus).describe(),
        "texts to scan": survey_study(study, study.scan.texts).describe(),
        "phrases": "\n".join(map(describe, summaries)),
        "targets": ", ".join(canonical_lemma(each, study.language) for each in study.targets),
        "embeddings": ", ".join(embeddings),
        "methods": ", ".join(sorted({"mean", *study.methods})),
        "results": study.results,
    }
    for heading, text in understood.items():
        if text:
            print(f"{heading:<15}{indent(text, ' ' * 15).lstrip()}")
    print(f"\nNo problem found. Next: metaphorlab run{'' if study.phrases else ' candidates'}")
