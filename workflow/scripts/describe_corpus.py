"""Write the corpus's statistics."""

from job import running
from metaphorlab.corpus.arrow_only import keep_pandas_out
from metaphorlab.corpus.statistics import write_statistics

keep_pandas_out()
with running(snakemake) as settings:
    write_statistics(
        snakemake.input.shards,
        snakemake.input.vocabulary,
        settings["skipped"],
        snakemake.output.statistics,
    )
