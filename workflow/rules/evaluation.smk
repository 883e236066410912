# t-tests and cross-validation: the paper's method, ours, the baselines and the selected detector.


FOLD_SEED = study.seed if study.fold_seed is None else study.fold_seed
# Sharing a small problem among threads gains less than running two jobs side by side.
FITTING_THREADS = numeric_threads(1 + PHRASE_COUNT // 5000)


rule assign_folds:
    """Deal the phrases into folds, the same for every model."""
    input:
        phrases=result("phrases/phrases.parquet"),
    output:
        output=result("evaluation/folds.parquet"),
    log:
        result("logs/assign_folds.log"),
    benchmark:
        result("benchmarks/assign_folds.tsv")
    localrule: True
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("assign_folds"),
    params:
        settings=tracked("assign_folds", language=study.language, seed=FOLD_SEED),
    script:
        "../scripts/assign_folds.py"


rule compare_classes:
    """Test whether literal and metaphorical phrases have different mean vectors."""
    input:
        phrases=result("phrases/phrases.parquet"),
        vectors=result("features/{embedding}.parquet"),
    output:
        by_dimension=result("ttests/{embedding}.tsv"),
        overall=result("ttests/{embedding}.json"),
    log:
        result("logs/compare_classes-{embedding}.log"),
    benchmark:
        result("benchmarks/compare_classes-{embedding}.tsv")
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("compare_classes"),
    params:
        settings=tracked("compare_classes", seed=FOLD_SEED),
    script:
        "../scripts/compare_classes.py"


rule cross_validate_svm:
    """Cross-validate the paper's method, tuning inside the folds."""
    input:
        phrases=result("phrases/phrases.parquet"),
        folds=result("evaluation/folds.parquet"),
        vectors=result("features/{embedding}.parquet"),
    output:
        output=result("evaluation/svm/{embedding}.parquet"),
    log:
        result("logs/cross_validate_svm-{embedding}.log"),
    benchmark:
        result("benchmarks/cross_validate_svm-{embedding}.tsv")
    conda:
        installed_environment
    threads: FITTING_THREADS
    resources:
        **needs("cross_validate_svm"),
    params:
        settings=lambda wildcards: tracked(
            "cross_validate_svm", embedding=wildcards.embedding, seed=FOLD_SEED
        ),
    script:
        "../scripts/cross_validate_svm.py"


rule cross_validate_methods:
    """Cross-validate the other methods, and score each fold's training rows from inside it."""
    input:
        phrases=result("phrases/phrases.parquet"),
        folds=result("evaluation/folds.parquet"),
        vectors=result("features/{embedding}.parquet"),
    output:
        predictions=result("evaluation/methods/{embedding}.parquet"),
        nested=result("evaluation/nested/{embedding}.parquet"),
    log:
        result("logs/cross_validate_methods-{embedding}.log"),
    benchmark:
        result("benchmarks/cross_validate_methods-{embedding}.tsv")
    conda:
        installed_environment
    threads: FITTING_THREADS
    resources:
        **needs("cross_validate_methods"),
    params:
        settings=lambda wildcards: tracked(
            "cross_validate_methods", embedding=wildcards.embedding, seed=FOLD_SEED
        ),
    script:
        "../scripts/cross_validate_methods.py"


rule run_baselines:
    """Cross-validate the majority class, each target's majority and TF-IDF."""
    input:
        phrases=result("phrases/phrases.parquet"),
        folds=result("evaluation/folds.parquet"),
    output:
        output=result("evaluation/baselines.parquet"),
    log:
        result("logs/run_baselines.log"),
    benchmark:
        result("benchmarks/run_baselines.tsv")
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("run_baselines"),
    params:
        settings=tracked("run_baselines", language=study.language),
    script:
        "../scripts/run_baselines.py"


rule select_detector:
    """Choose and combine models inside every fold, and once more on all the labels."""
    input:
        phrases=result("phrases/phrases.parquet"),
        folds=result("evaluation/folds.parquet"),
        nested=for_embeddings("evaluation/nested/{}.parquet"),
    output:
        predictions=result("evaluation/combined.parquet"),
        out_of_fold=result("evaluation/selected.parquet"),
        selection=result("evaluation/selection.json"),
    log:
        result("logs/select_detector.log"),
    benchmark:
        result("benchmarks/select_detector.tsv")
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("select_detector"),
    params:
        settings=tracked("select_detector", embeddings=list(EMBEDDINGS), seed=FOLD_SEED),
    script:
        "../scripts/select_detector.py"


rule summarise:
    """Score every model, with intervals, and test the detector against the paper's method."""
    input:
        phrases=result("phrases/phrases.parquet"),
        folds=result("evaluation/folds.parquet"),
        parts=[
            result("evaluation/combined.parquet"),
            *for_embeddings("evaluation/svm/{}.parquet"),
            *for_embeddings("evaluation/methods/{}.parquet"),
            result("evaluation/baselines.parquet"),
        ],
    output:
        summary=result("summary.tsv"),
        by_fold=result("evaluation/by_fold.tsv"),
        comparisons=result("evaluation/comparisons.tsv"),
        predictions=result("evaluation/predictions.parquet"),
    log:
        result("logs/summarise.log"),
    benchmark:
        result("benchmarks/summarise.tsv")
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("summarise"),
    params:
        settings=tracked("summarise", embeddings=list(EMBEDDINGS), seed=FOLD_SEED),
    script:
        "../scripts/summarise.py"
