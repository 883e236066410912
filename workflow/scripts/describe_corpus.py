"""Write the corpus's statistics."""

from job import running
from metaphorlab.corpus.statistics import write_statistics
from metaphorlab.execution.arrow_only import keep_pandas_out

keep_pandas_out()
with running(snakemake) as settings:
    write_statistics(
        snakemake.input.shards,
        snakemake.input.vocabulary,
        settings["skipped"],
        snakemake.output.statistics,
    )
