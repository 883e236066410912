# The detector that a scan of large texts uses, whose encoders read only a window around the target.


rule encode_windows:
    """Give every phrase an encoder's vectors for the words around its target."""
    input:
        receipt=rules.download_encoder.output.receipt,
        phrases=result("phrases/phrases.parquet"),
    output:
        output=result("features/windows/{embedding}.parquet"),
    threads: plan.numeric_threads(16)
    params:
        methods=study.methods,
        windows=True,
    script:
        "../scripts/step.py"


rule judge_windows_by_starter:
    """Score the windows with networks that never saw their sentences."""
    input:
        rules.download_encoder.output.receipt,
        rules.fit_starter.output.arrays,
        description=rules.fit_starter.output.description,
        phrases=result("phrases/phrases.parquet"),
        vectors=rules.encode_windows.output.output,
    output:
        output=result("evaluation/windows/starter/{embedding}.parquet"),
    params:
        language=study.language,
        lexicon=None,
        windows=True,
    script:
        "../scripts/step.py"


rule cross_validate_windows:
    """Cross-validate an encoder on the windows, and score each fold's training rows from inside."""
    input:
        phrases=result("phrases/phrases.parquet"),
        folds=result("evaluation/folds.parquet"),
        vectors=rules.encode_windows.output.output,
    output:
        predictions=result("evaluation/windows/methods/{embedding}.parquet"),
        nested=result("evaluation/windows/nested/{embedding}.parquet"),
    threads: plan.fitting_threads
    params:
        seed=plan.fold_seed,
    script:
        "../scripts/step.py"


rule save_quick_detector:
    """Fit the models that were selected for a scan on all the labels."""
    input:
        for_embeddings("features/starter/{}.npz", plan.starters),
        starters=for_embeddings("features/starter/{}.json", plan.starters),
        phrases=TO_LEARN,
        forms=forms_to_keep(),
        selection=if_labelled(result("evaluation/selection.json")),
        vectors=[
            result(f"features/{'windows/' *(name in plan.encoders)}{name}.parquet")
            for name in plan.trains_in
        ],
        lexicons=for_embeddings("features/lexicons/{}", plan.detector_lexicons),
    output:
        description=result("scan/detector/quick.json"),
    threads: plan.fitting_threads
    params:
        language=study.language,
    script:
        "../scripts/step.py"
