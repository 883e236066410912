# Labelled phrases: users' tables and public data sets, checked and with their targets found.

from metaphorlab.phrases.checking import check_phrases_once, dataset_names, file_digests

PHRASE_SOURCES = [*study.phrases, *study.extra_training]

# The files are tracked by content and are no rule's input, so their dates do not count.
with user_errors():
    PHRASE_SETTINGS = tracked(
        "prepare_phrases",
        language=study.language,
        phrases=study.phrases,
        extra_training=study.extra_training,
        files=file_digests(PHRASE_SOURCES),
        downloads=study.downloads if dataset_names(PHRASE_SOURCES) else None,
    )
    PHRASE_SUMMARIES = check_phrases_once(PHRASE_SETTINGS, Path(CACHE, "checked-phrases"))

PHRASE_COUNT = sum(each["labelled"] for each in PHRASE_SUMMARIES)
PHRASES_HAVE_TARGETS = any(each["targets"] for each in PHRASE_SUMMARIES if each["scored"])


rule download_phrases:
    """Fetch a public data set. Its files are not outputs, so that no rerun deletes them."""
    output:
        receipt=result("phrases/downloads/{dataset}.json"),
    log:
        result("logs/download_phrases/{dataset}.log"),
    benchmark:
        result("benchmarks/download_phrases/{dataset}.tsv")
    localrule: True
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("download_phrases"),
    params:
        settings=tracked("download_phrases", downloads=study.downloads),
    script:
        "../scripts/download_phrases.py"


rule prepare_phrases:
    """Gather the labelled phrases, reconcile the ones that overlap and find their targets."""
    input:
        receipts=expand(
            rules.download_phrases.output.receipt, dataset=dataset_names(PHRASE_SOURCES)
        ),
    output:
        phrases=result("phrases/phrases.parquet"),
        set_aside=result("phrases/set_aside.parquet"),
        checks=result("phrases/checks.json"),
        forms=result("phrases/forms.json"),
        training_forms=result("phrases/training_forms.json"),
    log:
        result("logs/prepare_phrases.log"),
    benchmark:
        result("benchmarks/prepare_phrases.tsv")
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("prepare_phrases"),
    params:
        settings=PHRASE_SETTINGS,
    script:
        "../scripts/prepare_phrases.py"
