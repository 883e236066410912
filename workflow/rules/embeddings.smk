# Word vectors: a job for each model and dimension.

from metaphorlab.execution.engine import within_half_the_cores
from metaphorlab.fingerprint import BUNDLE, code_digest

# These trainers' threads write without locks, in an order that differs from run to run.
RACING_THREADS = 1 if study.reproducible else plan.training_threads
GLOVE_PYTHON = BUNDLE / "workflow" / "scripts" / "train_glove_python.py"


def sharing_cores(threads):
    """Skip-gram and GloVe wait on memory, so they end sooner side by side than in turn."""
    both = plan.learns and plan.made_by("skipgram") and plan.made_by("glove")
    return (lambda wildcards: within_half_the_cores(workflow, threads)) if both else threads


def spec(wildcards):
    if "counts" in wildcards.keys():
        return plan.counts[wildcards.counts]
    return plan.embeddings[wildcards.embedding]


def training_text(wildcards):
    stem = result(f"embeddings/training/{spec(wildcards).units}")
    return {"text": f"{stem}.txt", "words": f"{stem}.parquet"}


def cooccurrences(wildcards):
    stem = result(f"embeddings/cooccurrences/{spec(wildcards).counts}")
    return {"pairs": f"{stem}.pairs", "tiles": f"{stem}.json"}


def training_settings(wildcards):
    settings = spec(wildcards).for_training() | {"seed": study.seed}
    # Our GloVe gives the same bits either way, so switching must not retrain it.
    is_ours = spec(wildcards).trainer == "glove"
    return settings if is_ours else settings | {"reproducible": study.reproducible}


rule embeddings:
    """Make every static embedding, and stop there."""
    input:
        for_embeddings("embeddings/{}.bin", plan.static),


rule write_training_text:
    """Write the corpus, as words or as lemmas, in the form that every model reads."""
    input:
        shards=needing(CORPUS_TOKENS, plan.require_corpus),
        vocabulary=result("corpus/vocabulary.parquet"),
        accents=result("corpus/accents.parquet"),
        lemmas=lambda wildcards: (
            result("corpus/lemmas.parquet") if wildcards.units == "lemmas" else []
        ),
    output:
        text=result("embeddings/training/{units}.txt"),
        words=result("embeddings/training/{units}.parquet"),
    wildcard_constraints:
        units="words|lemmas",
    script:
        "../scripts/step.py"


rule train_word2vec:
    """Train word2vec's CBOW."""
    input:
        unpack(training_text),
    output:
        result("embeddings/{embedding}.json"),
        vectors=result("embeddings/{embedding}.bin"),
    wildcard_constraints:
        embedding=any_of(plan.made_by("word2vec")),
    threads: RACING_THREADS
    params:
        settings=training_settings,
    script:
        "../scripts/step.py"


rule train_skipgram:
    """Train skip-gram."""
    input:
        unpack(training_text),
    output:
        result("embeddings/{embedding}.json"),
        vectors=result("embeddings/{embedding}.bin"),
    wildcard_constraints:
        embedding=any_of(plan.made_by("skipgram")),
    priority: LONG
    threads: sharing_cores(RACING_THREADS)
    params:
        settings=training_settings,
    script:
        "../scripts/step.py"


rule train_fasttext:
    """Train fastText, and keep its subwords for the forms that it never saw."""
    input:
        unpack(training_text),
    output:
        result("embeddings/{embedding}.subwords.npy"),
        result("embeddings/{embedding}.json"),
        vectors=result("embeddings/{embedding}.bin"),
    wildcard_constraints:
        embedding=any_of(plan.made_by("fasttext")),
    threads: RACING_THREADS
    params:
        settings=training_settings,
    script:
        "../scripts/step.py"


rule count_cooccurrences:
    """Count and lay out GloVe's co-occurrences, once for all dimensions."""
    input:
        unpack(training_text),
    output:
        pairs=result("embeddings/cooccurrences/{counts}.pairs"),
        tiles=result("embeddings/cooccurrences/{counts}.json"),
    wildcard_constraints:
        counts=any_of(plan.counts),
    priority: LONG
    # With all the cores, it would keep GloVe waiting until skip-gram had ended.
    threads: sharing_cores(plan.training_threads)
    params:
        window=lambda wildcards: spec(wildcards).window,
        min_count=lambda wildcards: spec(wildcards).min_count,
    script:
        "../scripts/step.py"


rule train_glove:
    """Fit GloVe to the co-occurrences."""
    input:
        unpack(training_text),
        unpack(cooccurrences),
    output:
        result("embeddings/{embedding}.json"),
        vectors=result("embeddings/{embedding}.bin"),
    wildcard_constraints:
        embedding=any_of(plan.made_by("glove")),
    priority: LONG
    threads: sharing_cores(plan.training_threads)
    params:
        settings=training_settings,
    script:
        "../scripts/step.py"


rule plan_glove_python:
    """Work out the settings and the words for glove-python-binary."""
    input:
        unpack(training_text),
    output:
        plan=result("embeddings/glove-python/{embedding}.json"),
    wildcard_constraints:
        embedding=any_of(plan.made_by("glove-python")),
    localrule: True
    params:
        settings=training_settings,
    script:
        "../scripts/step.py"


rule train_glove_python:
    """Count and fit with glove-python-binary, under its own Python 3.8."""
    input:
        unpack(training_text),
        plan=result("embeddings/glove-python/{embedding}.json"),
    output:
        matrix=result("embeddings/glove-python/{embedding}.npy"),
    wildcard_constraints:
        embedding=any_of(plan.made_by("glove-python")),
    conda:
        "../envs/glove-python.yaml"
    threads: RACING_THREADS
    params:
        depends_on=code_digest(GLOVE_PYTHON),
    shell:
        # -I keeps out the packages of the user's own Python.
        "python -I -u {GLOVE_PYTHON:q} {input.plan:q} {input.text:q} {output.matrix:q} {threads}"
        " >{log.lines:q} 2>&1"


rule save_glove_python:
    """Check glove-python-binary's vectors, and save them as every other model's."""
    input:
        plan=result("embeddings/glove-python/{embedding}.json"),
        matrix=result("embeddings/glove-python/{embedding}.npy"),
    output:
        result("embeddings/{embedding}.json"),
        vectors=result("embeddings/{embedding}.bin"),
    wildcard_constraints:
        embedding=any_of(plan.made_by("glove-python")),
    script:
        "../scripts/step.py"


rule import_pretrained:
    """Check a file of pretrained vectors, and bring its words to our spelling."""
    output:
        result("embeddings/{embedding}.json"),
        vectors=result("embeddings/{embedding}.bin"),
    wildcard_constraints:
        embedding=any_of(plan.made_by("pretrained")),
    params:
        settings=lambda wildcards: spec(wildcards).model_dump(exclude={"label"})
        | {"language": study.language},
        reads=lambda wildcards: plan.embedding_files[wildcards.embedding],
    script:
        "../scripts/step.py"


rule download_encoder:
    """Fetch an encoder on the submit host, as compute nodes are often offline."""
    output:
        receipt=result("embeddings/downloads/{embedding}.json"),
    localrule: True
    params:
        name=lambda wildcards: spec(wildcards).place,
        revision=lambda wildcards: spec(wildcards).revision,
        reads=lambda wildcards: plan.embedding_files[wildcards.embedding],
    script:
        "../scripts/step.py"
