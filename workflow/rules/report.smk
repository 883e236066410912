"""The page to open, and Table I."""


def study_outputs(wildcards):
    with user_errors():
        if not study.phrases:
            raise UserError(
                "the config has no `phrases`. List your labelled table there; or, to get a sheet "
                "to label, list some words under `targets` and run the target `candidates`."
            )
    return [*rules.write_report.output, *rules.save_detector.output]


onsuccess:
    page = Path(study.results, "report.html")
    if page.exists() and page.stat().st_mtime > STARTED:
        print(f"\nThe report is ready: open {page.resolve()}", file=sys.stderr)


def report_inputs(wildcards):
    corpus = {"corpus": result("corpus/statistics.json"), "shared": result("phrases/in_corpus.json")}
    return corpus if TRAINED else {}


rule write_report:
    """Write the report, and Table I as Markdown and LaTeX."""
    input:
        unpack(report_inputs),
        summary=result("summary.tsv"),
        comparisons=result("evaluation/comparisons.tsv"),
        predictions=result("evaluation/predictions.parquet"),
        selection=result("evaluation/selection.json"),
        checks=result("phrases/checks.json"),
        ttests=for_embeddings("ttests/{}.json"),
        vectors=for_embeddings("features/{}.parquet"),
        trained=[result(f"embeddings/{name}.json") for name in STATIC_EMBEDDINGS],
    output:
        page=result("report.html"),
        markdown=result("table1.md"),
        latex=result("table1.tex"),
    log:
        result("logs/write_report.log"),
    benchmark:
        result("benchmarks/write_report.tsv")
    threads: 1
    params:
        settings=tracked("write_report", assets=["report/templates/report*", "report/templates/table1.*", "report/templates/base.html"], study=study.model_dump(mode="json", exclude={"scan", "annotation", "targets"})),
    script:
        "../scripts/write_report.py"
