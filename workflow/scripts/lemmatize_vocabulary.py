"""Lemmatize the vocabulary."""

from job import running
from metaphorlab.corpus.lemmas import write_lemmas
from metaphorlab.execution.arrow_only import keep_pandas_out

keep_pandas_out()
with running(snakemake) as settings:
    write_lemmas(
        snakemake.input.shards,
        snakemake.input.vocabulary,
        snakemake.input.accents,
        settings["language"],
        snakemake.output.lemmas,
    )
