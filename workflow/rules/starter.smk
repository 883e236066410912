# The starter: our own marked sentences, which a detector learns from before any of the user's.


def lexicon_if_static(wildcards):
    return result("features/lexicons/{embedding}") if wildcards.embedding in plan.static else []


def receipt_if_encoder(wildcards):
    return rules.download_encoder.output.receipt if wildcards.embedding in plan.encoders else []


rule fit_starter:
    """Fit networks to the starter in one embedding, or take the shipped ones for their encoder."""
    input:
        lexicon=lexicon_if_static,
        receipt=receipt_if_encoder,
    output:
        description=result("features/starter/{embedding}.json"),
        arrays=result("features/starter/{embedding}.npz"),
    threads: plan.numeric_threads(16 if plan.encoders else 1)
    params:
        language=study.language,
    script:
        "../scripts/step.py"


rule judge_by_starter:
    """Score the labelled phrases with networks that never saw their sentences."""
    input:
        receipt_if_encoder,
        rules.fit_starter.output.arrays,
        description=rules.fit_starter.output.description,
        lexicon=lexicon_if_static,
        phrases=result("phrases/phrases.parquet"),
        forms=result("phrases/training_forms.json"),
        vectors=result("features/{embedding}.parquet"),
    output:
        output=result("evaluation/starter/{embedding}.parquet"),
    threads: plan.numeric_threads(16 if plan.encoders else 1)
    params:
        language=study.language,
    script:
        "../scripts/step.py"


rule write_starter_report:
    """With no labels, say in place of the report what the detector rests on."""
    input:
        detector=result("detector/detector.json"),
        corpus=result("corpus/statistics.json") if set(plan.starters) & set(plan.trained) else [],
    output:
        page=result("report.html"),
    params:
        note=study.note,
    script:
        "../scripts/step.py"


if plan.learns:

    ruleorder: write_report > write_starter_report

else:

    ruleorder: write_starter_report > write_report
