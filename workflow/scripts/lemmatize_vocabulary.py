"""Lemmatize the vocabulary."""

from job import running
from metaphorlab.corpus.lemmas import write_lemmas

with running(snakemake) as settings:
    write_lemmas(
        snakemake.input.shards,
        snakemake.input.vocabulary,
        snakemake.input.accents,
        settings["language"],
        snakemake.output.lemmas,
    )
