# Word vectors: a job for each model and dimension.

from snakemake.settings.types import DeploymentMethod

from metaphorlab.config.embeddings import named_embeddings
from metaphorlab.embeddings import planning as embedding_plan
from metaphorlab.embeddings.file_digest import file_digest
from metaphorlab.embeddings.vector_files import vector_format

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
            PRETRAINED_DIGESTS[name] = file_digest(spec.path)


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


rule embeddings:
    """Make every static embedding, and stop there."""
    input:
        vectors=[result(f"embeddings/{name}.bin") for name in STATIC_EMBEDDINGS],


rule write_training_text:
    """Write the corpus, as words or as lemmas, in the form that every model reads."""
    input:
        shards=shards_to_train_on,
        vocabulary=result("corpus/vocabulary.parquet"),
        accents=result("corpus/accents.parquet"),
        lemmas=lambda wildcards: (
            result("corpus/lemmas.parquet") if wildcards.units == "lemmas" else []
        ),
    output:
        text=result("embeddings/training/{units}.txt"),
        words=result("embeddings/training/{units}.parquet"),
    log:
        result("logs/training-text-{units}.log"),
    benchmark:
        result("benchmarks/training-text-{units}.tsv")
    wildcard_constraints:
        units="words|lemmas",
    threads: 1
    params:
        settings=tracked("write_training_text"),
    script:
        "../scripts/write_training_text.py"


rule train_word2vec:
    """Train word2vec's CBOW or skip-gram."""
    input:
        unpack(text_for_embedding),
    output:
        vectors=result("embeddings/{embedding}.bin"),
        facts=result("embeddings/{embedding}.json"),
    log:
        result("logs/train-{embedding}.log"),
    benchmark:
        result("benchmarks/train-{embedding}.tsv")
    wildcard_constraints:
        embedding=made_by("word2vec"),
    threads: GENSIM_THREADS
    params:
        settings=tracked_training("train_with_gensim"),
    script:
        "../scripts/train_with_gensim.py"


rule train_fasttext:
    """Train fastText, and keep its subwords for the forms that it never saw."""
    input:
        unpack(text_for_embedding),
    output:
        vectors=result("embeddings/{embedding}.bin"),
        facts=result("embeddings/{embedding}.json"),
        subwords=result("embeddings/{embedding}.subwords.npy"),
    log:
        result("logs/train-{embedding}.log"),
    benchmark:
        result("benchmarks/train-{embedding}.tsv")
    wildcard_constraints:
        embedding=made_by("fasttext"),
    threads: GENSIM_THREADS
    params:
        settings=tracked_training("train_with_gensim"),
    script:
        "../scripts/train_with_gensim.py"


rule count_cooccurrences:
    """Count and lay out GloVe's co-occurrences, once for all dimensions."""
    input:
        unpack(text_for_counts),
    output:
        pairs=result("embeddings/cooccurrences/{counts}.pairs"),
        tiles=result("embeddings/cooccurrences/{counts}.json"),
    log:
        result("logs/cooccurrences-{counts}.log"),
    benchmark:
        result("benchmarks/cooccurrences-{counts}.tsv")
    wildcard_constraints:
        counts=embedding_plan.any_of(COUNTS),
    threads: TRAINING_THREADS
    resources:
        mem_mb=embedding_plan.counting_memory_mb(CORPUS_BYTES),
    params:
        settings=lambda wildcards: tracked(
            "count_cooccurrences",
            window=COUNTS[wildcards.counts].window,
            min_count=COUNTS[wildcards.counts].min_count,
        ),
    script:
        "../scripts/count_cooccurrences.py"


rule train_glove:
    """Fit GloVe to the co-occurrences."""
    input:
        unpack(text_for_embedding),
        unpack(counts_for_embedding),
    output:
        vectors=result("embeddings/{embedding}.bin"),
        facts=result("embeddings/{embedding}.json"),
    log:
        result("logs/train-{embedding}.log"),
    benchmark:
        result("benchmarks/train-{embedding}.tsv")
    wildcard_constraints:
        embedding=made_by("glove"),
    threads: TRAINING_THREADS
    params:
        settings=tracked_training("train_glove"),
    script:
        "../scripts/train_glove.py"


rule plan_glove_python:
    """Work out the settings and the words for glove-python-binary."""
    input:
        unpack(text_for_embedding),
    output:
        plan=result("embeddings/glove-python/{embedding}.json"),
    log:
        result("logs/plan-{embedding}.log"),
    benchmark:
        result("benchmarks/plan-{embedding}.tsv")
    wildcard_constraints:
        embedding=made_by("glove-python"),
    threads: 1
    params:
        settings=tracked_training("plan_glove_python"),
    script:
        "../scripts/plan_glove_python.py"


rule train_glove_python:
    """Count and fit with glove-python-binary, under its own Python 3.8."""
    input:
        unpack(text_for_embedding),
        plan=result("embeddings/glove-python/{embedding}.json"),
    output:
        matrix=result("embeddings/glove-python/{embedding}.npy"),
    log:
        result("logs/train-{embedding}.log"),
    benchmark:
        result("benchmarks/train-{embedding}.tsv")
    wildcard_constraints:
        embedding=made_by("glove-python"),
    conda:
        "../envs/glove-python.yaml"
    threads: GENSIM_THREADS
    params:
        settings=tracked("train_glove_python"),
    shell:
        # -I keeps out the packages of the user's own Python.
        "python -I -u {SCRIPTS:q}/train_glove_python.py"
        " {input.plan:q} {input.text:q} {output.matrix:q} {threads} 2>&1 | tee {log:q}"


rule save_glove_python:
    """Check glove-python-binary's vectors, and save them as every other model's."""
    input:
        plan=result("embeddings/glove-python/{embedding}.json"),
        matrix=result("embeddings/glove-python/{embedding}.npy"),
    output:
        vectors=result("embeddings/{embedding}.bin"),
        facts=result("embeddings/{embedding}.json"),
    log:
        result("logs/save-{embedding}.log"),
    benchmark:
        result("benchmarks/save-{embedding}.tsv")
    wildcard_constraints:
        embedding=made_by("glove-python"),
    threads: 1
    params:
        settings=tracked("save_glove_python"),
    script:
        "../scripts/save_glove_python.py"


rule import_pretrained:
    """Check a file of pretrained vectors, and bring its words to our spelling."""
    output:
        vectors=result("embeddings/{embedding}.bin"),
        facts=result("embeddings/{embedding}.json"),
    log:
        result("logs/import-{embedding}.log"),
    benchmark:
        result("benchmarks/import-{embedding}.tsv")
    wildcard_constraints:
        embedding=made_by("pretrained"),
    threads: 1
    params:
        settings=lambda wildcards: tracked(
            "import_pretrained",
            language=study.language,
            digest=PRETRAINED_DIGESTS[wildcards.embedding],
            **EMBEDDINGS[wildcards.embedding].model_dump(exclude={"label"}),
        ),
    script:
        "../scripts/import_pretrained.py"
