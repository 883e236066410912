# Every use of the targets in the texts: the concordance, rates, and sheets to label.

from metaphorlab.config.phrases import PhraseTable


include: "scan_setup.smk"


rule scan:
    """Find and score every use of the targets: hits, counts by form, rates and a concordance."""
    input:
        scan_outputs,


rule candidates:
    """Add a sheet of sentences to label. It is no output, so that Snakemake never deletes it."""
    input:
        unpack(sheet_inputs),
        forms=TARGET_FORMS,
    log:
        result("logs/candidates.log"),
    # Its message is for the user's terminal.
    localrule: True
    conda:
        installed_environment
    threads: numeric_threads(8)
    resources:
        **needs("candidates", SEARCHED),
    params:
        settings=tracked(
            "candidates",
            exclusions=EXCLUSIONS,
            annotation=study.annotation,
            seed=study.seed,
            listed=[
                (source.path, source.sheet)
                for source in study.phrases + study.extra_training
                if isinstance(source, PhraseTable)
            ],
        ),
    script:
        "../scripts/candidates.py"


rule inflect_targets:
    """List the forms of the lemmas under `targets`."""
    output:
        forms=result("scan/forms.json"),
    log:
        result("logs/inflect_targets.log"),
    benchmark:
        result("benchmarks/inflect_targets.tsv")
    localrule: True
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("inflect_targets"),
    params:
        settings=tracked(
            "inflect_targets", language=study.language, targets=sorted(set(study.targets))
        ),
    script:
        "../scripts/inflect_targets.py"


rule find_hits:
    """Find the targets' forms in one shard, with the neighbouring sentences."""
    input:
        tokens=result(f"{SEARCHED}/tokens/{{shard}}.parquet"),
        forms=TARGET_FORMS,
    output:
        found=result("scan/found/{shard}.parquet"),
    log:
        result("logs/find_hits/{shard}.log"),
    benchmark:
        result("benchmarks/find_hits/{shard}.tsv")
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("find_hits", SEARCHED),
    params:
        settings=tracked("find_hits", language=study.language),
    script:
        "../scripts/find_hits.py"


rule score_hits:
    """Give the detector's probability to each of a shard's hits that is not excluded."""
    input:
        found=rules.find_hits.output.found,
        forms=TARGET_FORMS,
        detector=result("detector/detector.json"),
    output:
        scored=result("scan/scored/{shard}.parquet"),
    log:
        result("logs/score_hits/{shard}.log"),
    benchmark:
        result("benchmarks/score_hits/{shard}.tsv")
    conda:
        installed_environment
    threads: numeric_threads(16 if ENCODERS else 1)
    resources:
        **needs("score_hits", SEARCHED),
        encoders=int(bool(ENCODERS)),
    params:
        settings=tracked("score_hits", exclusions=EXCLUSIONS),
    script:
        "../scripts/score_hits.py"


rule gather_hits:
    """Join the shards' hits into one file."""
    input:
        scored=SCORED,
    output:
        hits=result("scan/hits.parquet"),
    log:
        result("logs/gather_hits.log"),
    benchmark:
        result("benchmarks/gather_hits.tsv")
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("gather_hits", SEARCHED),
    params:
        settings=tracked("gather_hits"),
    script:
        "../scripts/gather_hits.py"


rule summarise_scan:
    """Count the forms, correct the rates with the sheets' random rows, and build the page."""
    input:
        found=found_hits,
        scored=SCORED,
        forms=TARGET_FORMS,
        detector=result("detector/detector.json"),
        out_of_fold=result("evaluation/selected.parquet"),
        set_aside=result("phrases/set_aside.parquet"),
        checks=result("phrases/checks.json"),
    output:
        page=result("scan/concordance.html"),
        forms=result("scan/forms.tsv"),
        rates=result("scan/rates.tsv"),
    log:
        result("logs/summarise_scan.log"),
    benchmark:
        result("benchmarks/summarise_scan.tsv")
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("summarise_scan", SEARCHED),
    params:
        settings=summary_settings,
    script:
        "../scripts/summarise_scan.py"
