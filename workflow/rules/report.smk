# The page to open, and Table I.


include: "report_setup.smk"


onsuccess:
    page = Path(study.results, "report.html")
    if page.exists() and page.stat().st_mtime > STARTED:
        print(f"\nThe report is ready: open {page.resolve()}", file=sys.stderr)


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
    conda:
        installed_environment
    threads: 1
    resources:
        **needs("write_report"),
    params:
        settings=tracked(
            "write_report",
            assets=[
                "report/templates/report*",
                "report/templates/table1.*",
                "report/templates/base.html",
            ],
            study=study.model_dump(mode="json", exclude={"scan", "annotation", "targets"}),
        ),
    script:
        "../scripts/write_report.py"
