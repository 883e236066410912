# Phrase vectors, for each embedding and method.


include: "features_setup.smk"


rule check_language:
    """Refuse a corpus that does not know the phrases' words, without waiting for the training."""
    input:
        phrases=result("phrases/phrases.parquet"),
        vocabulary=result("corpus/vocabulary.parquet"),
    output:
        shared=result("phrases/in_corpus.json"),
    log:
        result("logs/check_language.log"),
    benchmark:
        result("benchmarks/check_language.tsv")
    priority: 50
    localrule: True
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("check_language"),
    params:
        settings=tracked("check_language", language=study.language),
    script:
        "../scripts/check_language.py"


rule index_vectors:
    """Lay out a static embedding for look-up, under every spelling of its words."""
    input:
        unpack(aids_to_look_up),
        vectors=result("embeddings/{embedding}.bin"),
        facts=result("embeddings/{embedding}.json"),
    output:
        folder=directory(result("features/lexicons/{embedding}")),
    log:
        result("logs/index_vectors-{embedding}.log"),
    benchmark:
        result("benchmarks/index_vectors-{embedding}.tsv")
    wildcard_constraints:
        embedding=embedding_plan.any_of(STATIC_EMBEDDINGS),
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("index_vectors"),
    params:
        settings=lambda wildcards: tracked(
            "index_vectors",
            language=study.language,
            on_lemmas=EMBEDDINGS[wildcards.embedding].lemmas,
        ),
    script:
        "../scripts/index_vectors.py"


rule phrase_vectors:
    """Give every phrase its vectors from a static embedding, and its vocabulary coverage."""
    input:
        phrases=result("phrases/phrases.parquet"),
        forms=result("phrases/training_forms.json"),
        lexicon=result("features/lexicons/{embedding}"),
    output:
        output=result("features/{embedding}.parquet"),
    log:
        result("logs/phrase_vectors-{embedding}.log"),
    benchmark:
        result("benchmarks/phrase_vectors-{embedding}.tsv")
    wildcard_constraints:
        embedding=embedding_plan.any_of(STATIC_EMBEDDINGS),
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("phrase_vectors"),
    params:
        settings=tracked("phrase_vectors", language=study.language, methods=study.methods),
    script:
        "../scripts/phrase_vectors.py"


rule download_encoder:
    """Fetch an encoder on the submit host, as compute nodes are often offline."""
    output:
        receipt=result("features/downloads/{embedding}.txt"),
    log:
        result("logs/download_encoder-{embedding}.log"),
    benchmark:
        result("benchmarks/download_encoder-{embedding}.tsv")
    localrule: True
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("download_encoder"),
    params:
        settings=lambda wildcards: tracked(
            "download_encoder",
            name=EMBEDDINGS[wildcards.embedding].name,
            revision=EMBEDDINGS[wildcards.embedding].revision,
        ),
    script:
        "../scripts/download_encoder.py"


rule encode_phrases:
    """Give every phrase its vectors from a contextual encoder. The cache is no output, so it stays."""
    input:
        receipt=encoder_receipt,
        phrases=result("phrases/phrases.parquet"),
    output:
        output=result("features/{embedding}.parquet"),
    log:
        result("logs/encode_phrases-{embedding}.log"),
    benchmark:
        result("benchmarks/encode_phrases-{embedding}.tsv")
    wildcard_constraints:
        embedding=embedding_plan.any_of(ENCODERS),
    conda:
        installed_environment
    threads: numeric_threads(16)
    resources:
        **needs("encode_phrases"),
    params:
        settings=lambda wildcards: tracked(
            "encode_phrases",
            name=EMBEDDINGS[wildcards.embedding].name,
            revision=EMBEDDINGS[wildcards.embedding].revision,
            files=[
                remembered_digest(path)
                for path in model_files(EMBEDDINGS[wildcards.embedding].name)
            ],
            methods=study.methods,
            cache=f"{study.results}/features/encodings",
        ),
    script:
        "../scripts/encode_phrases.py"
