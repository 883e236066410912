# Metaphor detection with word embeddings: raw corpus to report, detector and concordance.

from snakemake.utils import min_version

min_version("9.27")


# A --configfile would be merged into the example's settings, so only one of them is loaded.
if not workflow.overwrite_configfiles:

    configfile: "config.yaml"


include: "workflow/rules/common.smk"
include: "workflow/rules/faults.smk"
include: "workflow/rules/resources.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/embeddings.smk"
include: "workflow/rules/phrases.smk"
include: "workflow/rules/features.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/detection.smk"
include: "workflow/rules/scan.smk"
include: "workflow/rules/report.smk"


rule all:
    """Run the study: the report, its tables and the saved detector."""
    default_target: True
    input:
        study_outputs,
