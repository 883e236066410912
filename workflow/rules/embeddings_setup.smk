# The study's embeddings, their checks before any job, and the inputs of their rules.

from snakemake.settings.types import DeploymentMethod

from metaphorlab.config.embeddings import named_embeddings
from metaphorlab.embeddings import planning as embedding_plan
from metaphorlab.embeddings.vector_files import vector_format
from metaphorlab.fingerprint import remembered_digest

EMBEDDINGS = named_embeddings(study.embeddings)
STATIC_EMBEDDINGS = [name for name, spec in EMBEDDINGS.items() if spec.model != "encoder"]
TRAINERS = {name: embedding_plan.trainer(spec) for name, spec in EMBEDDINGS.items()}
COUNTS = {
    spec.counts: spec for spec in EMBEDDINGS.values() if embedding_plan.trainer(spec) == "glove"
}
TRAINING_THREADS = embedding_plan.training_threads(CORPUS_BYTES)
GENSIM_THREADS = 1 if study.reproducible else TRAINING_THREADS

with user_errors():
    if not study.corpus and (study.phrases or "embeddings" in config):
        embedding_plan.refuse_training_without_corpus(EMBEDDINGS)
    if "glove-python" in TRAINERS.values() and workflow.is_main_process:
        embedding_plan.require_conda(
            DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method,
            workflow.deployment_settings.conda_base_path,
        )
    PRETRAINED_DIGESTS = {}
    for name, spec in EMBEDDINGS.items():
        if spec.model == "pretrained":
            vector_format(spec.path)
            PRETRAINED_DIGESTS[name] = remembered_digest(spec.path)


def made_by(trainer):
    """The pattern of the embeddings that one rule makes."""
    return embedding_plan.any_of(name for name in TRAINERS if TRAINERS[name] == trainer)


def training_text(spec):
    return {
        "text": result(f"embeddings/training/{spec.units}.txt"),
        "words": result(f"embeddings/training/{spec.units}.parquet"),
    }


def text_for_embedding(wildcards):
    return training_text(EMBEDDINGS[wildcards.embedding])


def text_for_counts(wildcards):
    return training_text(COUNTS[wildcards.counts])


def counts_for_embedding(wildcards):
    stem = result(f"embeddings/cooccurrences/{EMBEDDINGS[wildcards.embedding].counts}")
    return {"pairs": f"{stem}.pairs", "tiles": f"{stem}.json"}


def shards_to_train_on(wildcards):
    if not study.corpus:
        with user_errors():
            embedding_plan.refuse_training_without_corpus(EMBEDDINGS)
    return CORPUS_TOKENS


def tracked_training(script_name):
    return lambda wildcards: tracked(
        script_name,
        **embedding_plan.training_settings(
            EMBEDDINGS[wildcards.embedding], study.seed, study.reproducible
        ),
    )
