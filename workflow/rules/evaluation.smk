# t-tests and cross-validation: the paper's method, ours, the baselines and the selected detector.


rule assign_folds:
    """Deal the phrases into folds, the same for every model."""
    input:
        phrases=result("phrases/phrases.parquet"),
    output:
        output=result("evaluation/folds.parquet"),
    localrule: True
    params:
        seed=plan.fold_seed,
    script:
        "../scripts/step.py"


rule compare_classes:
    """Test whether literal and metaphorical phrases have different mean vectors."""
    input:
        phrases=result("phrases/phrases.parquet"),
        vectors=result("features/{embedding}.parquet"),
    output:
        by_dimension=result("ttests/{embedding}.tsv"),
        overall=result("ttests/{embedding}.json"),
    params:
        seed=plan.fold_seed,
    script:
        "../scripts/step.py"


rule cross_validate_svm:
    """Cross-validate the paper's method, tuning inside the folds."""
    input:
        phrases=result("phrases/phrases.parquet"),
        folds=result("evaluation/folds.parquet"),
        vectors=result("features/{embedding}.parquet"),
    output:
        output=result("evaluation/svm/{embedding}.parquet"),
    priority: LONG - 1
    threads: plan.fitting_threads
    params:
        seed=plan.fold_seed,
    script:
        "../scripts/step.py"


rule cross_validate_methods:
    """Cross-validate the methods that are there only for comparison. No scan waits for them."""
    input:
        phrases=result("phrases/phrases.parquet"),
        folds=result("evaluation/folds.parquet"),
        vectors=result("features/{embedding}.parquet"),
    output:
        predictions=result("evaluation/methods/{embedding}.parquet"),
    threads: plan.fitting_threads
    params:
        seed=plan.fold_seed,
    script:
        "../scripts/step.py"


rule cross_validate_member:
    """Cross-validate the detector's method, and score each fold's training rows from inside it."""
    input:
        phrases=result("phrases/phrases.parquet"),
        folds=result("evaluation/folds.parquet"),
        vectors=result("features/{embedding}.parquet"),
    output:
        predictions=result("evaluation/members/{embedding}.parquet"),
        nested=result("evaluation/nested/{embedding}.parquet"),
    threads: plan.fitting_threads
    params:
        seed=plan.fold_seed,
    script:
        "../scripts/step.py"


rule run_baselines:
    """Cross-validate the majority class, each target's majority and TF-IDF."""
    input:
        phrases=result("phrases/phrases.parquet"),
        folds=result("evaluation/folds.parquet"),
    output:
        output=result("evaluation/baselines.parquet"),
    params:
        language=study.language,
    script:
        "../scripts/step.py"


rule select_detector:
    """Choose and combine models inside every fold, and once more on all the labels."""
    input:
        phrases=result("phrases/phrases.parquet"),
        folds=result("evaluation/folds.parquet"),
        nested=for_embeddings("evaluation/nested/{}.parquet"),
        starters=for_embeddings("evaluation/starter/{}.parquet", plan.starters),
        windows=for_windows("evaluation/windows/nested/{}.parquet"),
        window_starters=for_windows("evaluation/windows/starter/{}.parquet", plan.starters),
    output:
        predictions=result("evaluation/combined.parquet"),
        out_of_fold=result("evaluation/selected.parquet"),
        selection=result("evaluation/selection.json"),
    params:
        seed=plan.fold_seed,
    script:
        "../scripts/step.py"


rule summarise:
    """Score every model, with intervals, and test the detector against the paper's method."""
    input:
        phrases=result("phrases/phrases.parquet"),
        folds=result("evaluation/folds.parquet"),
        parts=[
            result("evaluation/combined.parquet"),
            *for_embeddings("evaluation/svm/{}.parquet"),
            *(
                result(f"evaluation/{kind}/{name}.parquet")
                for name in plan.embeddings
                for kind in ("methods", "members")
            ),
            result("evaluation/baselines.parquet"),
        ],
    output:
        summary=result("summary.tsv"),
        by_fold=result("evaluation/by_fold.tsv"),
        comparisons=result("evaluation/comparisons.tsv"),
        predictions=result("evaluation/predictions.parquet"),
    params:
        seed=plan.fold_seed,
    script:
        "../scripts/step.py"
