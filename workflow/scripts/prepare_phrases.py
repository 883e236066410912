"""Gather the labelled phrases and find their targets."""

from job import running
from metaphorlab.phrases.preparing import prepare_phrases

with running(snakemake) as settings:
    prepare_phrases(settings, dict(snakemake.output.items()))
