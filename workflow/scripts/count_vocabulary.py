"""Count the corpus's words."""

from job import running
from metaphorlab.corpus.vocabulary import write_vocabulary
from metaphorlab.execution.arrow_only import keep_pandas_out

keep_pandas_out()
with running(snakemake) as settings:
    write_vocabulary(
        snakemake.input.shards,
        settings["language"],
        snakemake.output.vocabulary,
        snakemake.output.accents,
    )
