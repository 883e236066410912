# Phrase vectors, for each embedding and method.


def subwords_if_any(wildcards):
    has_them = spec(wildcards).model == "fasttext"
    return result("embeddings/{embedding}.subwords.npy") if has_them else []


def aids_to_look_up(wildcards):
    aids = {}
    if wildcards.embedding in plan.trained:
        aids["accents"] = result("corpus/accents.parquet")
        if spec(wildcards).lemmas:
            aids["lemmas"] = result("corpus/lemmas.parquet")
    return aids


rule check_language:
    """Refuse a corpus that does not know the phrases' words, without waiting for the training."""
    input:
        phrases=result("phrases/phrases.parquet"),
        vocabulary=result("corpus/vocabulary.parquet"),
    output:
        shared=result("phrases/in_corpus.json"),
    priority: 50
    localrule: True
    params:
        language=study.language,
    script:
        "../scripts/step.py"


rule index_vectors:
    """Lay out a static embedding for look-up, under every spelling of its words."""
    input:
        unpack(aids_to_look_up),
        result("embeddings/{embedding}.json"),
        vectors=result("embeddings/{embedding}.bin"),
        subwords=subwords_if_any,
    output:
        folder=directory(result("features/lexicons/{embedding}")),
    wildcard_constraints:
        embedding=any_of(plan.static),
    params:
        language=study.language,
        on_lemmas=lambda wildcards: spec(wildcards).lemmas,
        compact=plan.has_compact_lexicons,
    script:
        "../scripts/step.py"


rule phrase_vectors:
    """Give every phrase its vectors from a static embedding, and its vocabulary coverage."""
    input:
        phrases=result("phrases/phrases.parquet"),
        forms=result("phrases/training_forms.json"),
        lexicon=result("features/lexicons/{embedding}"),
        vectors=result("embeddings/{embedding}.bin"),
        subwords=subwords_if_any,
    output:
        output=result("features/{embedding}.parquet"),
    wildcard_constraints:
        embedding=any_of(plan.static),
    params:
        language=study.language,
        methods=study.methods,
    script:
        "../scripts/step.py"


rule encode_phrases:
    """Give every phrase its vectors from a contextual encoder."""
    input:
        receipt=rules.download_encoder.output.receipt,
        phrases=result("phrases/phrases.parquet"),
    output:
        output=result("features/{embedding}.parquet"),
    wildcard_constraints:
        embedding=any_of(plan.encoders),
    threads: plan.numeric_threads(16)
    params:
        methods=study.methods,
    script:
        "../scripts/step.py"
