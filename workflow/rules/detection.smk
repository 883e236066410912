# The saved detector.


rule save_detector:
    """Fit the selected models on all the labels, and write them with all that they need."""
    input:
        phrases=result("phrases/phrases.parquet"),
        forms=result("phrases/training_forms.json"),
        selection=result("evaluation/selection.json"),
        vectors=for_embeddings("features/{}.parquet"),
        lexicons=[result(f"features/lexicons/{name}") for name in STATIC_EMBEDDINGS],
    output:
        description=result("detector/detector.json"),
    log:
        result("logs/save_detector.log"),
    benchmark:
        result("benchmarks/save_detector.tsv")
    conda:
        installed_environment
    threads: FITTING_THREADS
    resources:
        **needs("save_detector"),
    params:
        settings=tracked("save_detector", language=study.language),
    script:
        "../scripts/save_detector.py"
