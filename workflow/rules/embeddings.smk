# Word vectors: a job for each model and dimension.


include: "embeddings_setup.smk"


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
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("write_training_text"),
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
    conda:
        installed_environment
    threads: GENSIM_THREADS
    resources:
        **needs("train_word2vec"),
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
    conda:
        installed_environment
    threads: GENSIM_THREADS
    resources:
        **needs("train_fasttext"),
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
    conda:
        installed_environment
    threads: TRAINING_THREADS
    resources:
        **needs("count_cooccurrences"),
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
    conda:
        installed_environment
    threads: TRAINING_THREADS
    resources:
        **needs("train_glove"),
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
    localrule: True
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("plan_glove_python"),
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
    resources:
        **needs("train_glove_python"),
    params:
        settings=tracked("train_glove_python"),
        # Snakemake does not track a Path, so moving the installation retrains nothing.
        program=SCRIPTS / "train_glove_python.py",
    shell:
        # -I keeps out the packages of the user's own Python.
        "python -I -u {params.program:q}"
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
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("save_glove_python"),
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
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("import_pretrained"),
    params:
        settings=lambda wildcards: tracked(
            "import_pretrained",
            language=study.language,
            digest=PRETRAINED_DIGESTS[wildcards.embedding],
            **EMBEDDINGS[wildcards.embedding].model_dump(exclude={"label"}),
        ),
    script:
        "../scripts/import_pretrained.py"
