# Metaphor detection with word embeddings: raw corpus to report, detector and concordance.
#
# A rule runs the step of its name, in src/metaphorlab/STAGE/steps.py. Its named inputs, outputs and
# params are that step's arguments; unnamed files, `reads` and `depends_on` only decide when it
# reruns. Logs, benchmarks and requests for memory and time are added to every rule.

import re

from metaphorlab.execution.engine import adopt, user_errors

plan = adopt(workflow)
study, result = plan.study, plan.result
# The priority of a long job, which should not be left to run alone at the end.
LONG = 10


def any_of(names):
    """A pattern that matches these names and nothing else."""
    return "|".join(map(re.escape, names)) or "(?!)"


def for_embeddings(path, names=plan.embeddings):
    return [result(path.format(name)) for name in names]


def for_shards(path, collection="corpus"):
    return [result(path.format(shard)) for shard in plan.shards[collection]]


def for_windows(path, names=plan.encoders):
    return for_embeddings(path, names) if plan.spares_encoders else []


def if_labelled(files):
    return files if plan.learns else []


def needing(files, *requirements):
    """Input files that only some studies can give, checked once a run asks for them."""

    def checked(wildcards):
        with user_errors():
            for requirement in requirements:
                requirement()
        return files

    return checked


include: "workflow/rules/corpus.smk"
include: "workflow/rules/embeddings.smk"
include: "workflow/rules/phrases.smk"
include: "workflow/rules/features.smk"
include: "workflow/rules/starter.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/detector.smk"
include: "workflow/rules/quick.smk"
include: "workflow/rules/scan.smk"
include: "workflow/rules/every_word.smk"
include: "workflow/rules/rates.smk"
include: "workflow/rules/sketch.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/concordance.smk"


rule all:
    """Run the study: the report, its tables and the saved detector."""
    default_target: True
    input:
        needing([result("report.html"), *rules.save_detector.output], plan.require_detector),
        if_labelled([*rules.write_report.output, *rules.summarise.output]),
