# What a study makes, and what its report reads.


def study_outputs(wildcards):
    with user_errors():
        if not study.phrases:
            raise UserError(
                "the config has no `phrases`. List your labelled table there; or, to get a sheet "
                "to label, list some words under `targets` and run the target `candidates`."
            )
    return [*rules.write_report.output, *rules.save_detector.output]


def report_inputs(wildcards):
    corpus = {
        "corpus": result("corpus/statistics.json"),
        "shared": result("phrases/in_corpus.json"),
    }
    return corpus if TRAINED else {}
