# Raw text to tokenized Parquet shards, a vocabulary and statistics.

from metaphorlab.corpus.sources import survey_study

# The corpus and the other texts to scan go through the same rules.
SOURCES = {"corpus": study.corpus, "texts": study.scan.texts}
with user_errors():
    SURVEYS = {name: survey_study(study, sources) for name, sources in SOURCES.items()}
SHARD_NAMES = {name: [f"{n:03}" for n in range(found.shards)] for name, found in SURVEYS.items()}

SHARDS = SHARD_NAMES["corpus"]
TEXT_SHARDS = SHARD_NAMES["texts"]
CORPUS_BYTES = SURVEYS["corpus"].size
CORPUS_TOKENS = expand(result("corpus/tokens/{shard}.parquet"), shard=SHARDS)


wildcard_constraints:
    collection="corpus|texts",
    shard=r"\d+",


rule download_corpus:
    """Fetch the URLs. The output is a receipt, so that Snakemake never deletes a download."""
    output:
        receipt=result("{collection}/downloads.json"),
    log:
        result("logs/download_{collection}.log"),
    benchmark:
        result("benchmarks/download_{collection}.tsv")
    localrule: True
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("download_corpus"),
    params:
        settings=lambda wildcards: tracked(
            "download_corpus",
            sources=SOURCES[wildcards.collection],
            downloads=study.downloads,
            # Whenever the files are to be read again, make sure that they are still there.
            readers=[
                tracked("plan_shards", content=SURVEYS[wildcards.collection].digest),
                tracked("tokenize_shard", language=study.language),
            ],
        ),
    script:
        "../scripts/download_corpus.py"


rule plan_shards:
    """Deal files, archive members and byte ranges out to the shards."""
    input:
        receipts=lambda wildcards: (
            [result(f"{wildcards.collection}/downloads.json")]
            if SURVEYS[wildcards.collection].urls
            else []
        ),
    output:
        plan=result("{collection}/plan.json"),
    log:
        result("logs/plan_{collection}.log"),
    benchmark:
        result("benchmarks/plan_{collection}.tsv")
    localrule: True
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("plan_shards"),
    params:
        settings=lambda wildcards: tracked(
            "plan_shards",
            content=SURVEYS[wildcards.collection].digest,
            files=SURVEYS[wildcards.collection].inventory,
            shards=SHARD_NAMES[wildcards.collection],
        ),
    script:
        "../scripts/plan_shards.py"


rule tokenize_shard:
    """Split one shard's text into sentences and tokens."""
    input:
        plan=result("{collection}/plan.json"),
    output:
        tokens=result("{collection}/tokens/{shard}.parquet"),
    log:
        result("logs/tokenize_{collection}_{shard}.log"),
    benchmark:
        result("benchmarks/tokenize_{collection}_{shard}.tsv")
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("tokenize_shard"),
    params:
        settings=lambda wildcards: tracked(
            "tokenize_shard",
            language=study.language,
            content=SURVEYS[wildcards.collection].digest,
        ),
    script:
        "../scripts/tokenize_shard.py"


rule count_vocabulary:
    """Count the words, and map those that lost their accent in capitals to the usual form."""
    input:
        shards=CORPUS_TOKENS,
    output:
        vocabulary=result("corpus/vocabulary.parquet"),
        accents=result("corpus/accents.parquet"),
    log:
        result("logs/count_vocabulary.log"),
    benchmark:
        result("benchmarks/count_vocabulary.tsv")
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("count_vocabulary"),
    params:
        settings=tracked("count_vocabulary", language=study.language),
    script:
        "../scripts/count_vocabulary.py"


rule describe_corpus:
    """Write the corpus's figures. Apart from the vocabulary, so a stray file retrains nothing."""
    input:
        shards=CORPUS_TOKENS,
        vocabulary=result("corpus/vocabulary.parquet"),
    output:
        statistics=result("corpus/statistics.json"),
    log:
        result("logs/describe_corpus.log"),
    benchmark:
        result("benchmarks/describe_corpus.tsv")
    localrule: True
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("describe_corpus"),
    params:
        settings=tracked("describe_corpus", skipped=SURVEYS["corpus"].skipped),
    script:
        "../scripts/describe_corpus.py"


rule lemmatize_vocabulary:
    """Give every word of the vocabulary its lemma."""
    input:
        shards=CORPUS_TOKENS,
        vocabulary=result("corpus/vocabulary.parquet"),
        accents=result("corpus/accents.parquet"),
    output:
        lemmas=result("corpus/lemmas.parquet"),
    log:
        result("logs/lemmatize_vocabulary.log"),
    benchmark:
        result("benchmarks/lemmatize_vocabulary.tsv")
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("lemmatize_vocabulary"),
    params:
        settings=tracked("lemmatize_vocabulary", language=study.language),
    script:
        "../scripts/lemmatize_vocabulary.py"
