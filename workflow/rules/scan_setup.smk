# What the rules of scan.smk read, and the checks of a study that asks for them.

from metaphorlab.detection.scan import requirements

SEARCHED, SEARCHED_SHARDS = ("texts", TEXT_SHARDS) if study.scan.texts else ("corpus", SHARDS)
FOUND = [result(f"scan/found/{shard}.parquet") for shard in SEARCHED_SHARDS]
SCORED = [result(f"scan/scored/{shard}.parquet") for shard in SEARCHED_SHARDS]
TARGET_FORMS = result("scan/forms.json" if study.targets else "phrases/forms.json")
EXCLUSIONS = {
    "forms": study.scan.exclude_forms,
    "documents": study.scan.exclude_documents,
    "language": study.language,
}

# Each scoring job loads its own copy of an encoder, which takes gigabytes.
workflow.register_resource("encoders", 1)


# As input functions, these check a study only when it asks for `scan` or `candidates`.
def found_hits(wildcards):
    with user_errors():
        requirements.check_search(study, PHRASES_HAVE_TARGETS)
    return FOUND


def scan_outputs(wildcards):
    found_hits(wildcards)
    with user_errors():
        requirements.check_detector(study)
    return [*rules.summarise_scan.output, *rules.gather_hits.output]


def sheet_inputs(wildcards):
    with user_errors():
        requirements.check_sheet_folder(study)
    labelled = {
        "detector": result("detector/detector.json"),
        "judged": [result("phrases/phrases.parquet"), result("phrases/set_aside.parquet")],
    }
    return {"found": found_hits(wildcards), **(labelled if study.phrases else {})}


def summary_settings(wildcards):
    with user_errors():
        digest = requirements.metadata_digest(study)
    return tracked(
        "summarise_scan",
        assets=["report/templates/concordance.*", "report/templates/base.html"],
        exclusions=EXCLUSIONS,
        metadata=study.scan.metadata,
        metadata_digest=digest,
        page={"language": study.language, "note": study.note, "seed": study.seed},
    )
