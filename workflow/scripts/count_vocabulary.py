"""Count the corpus's words."""

from job import running
from metaphorlab.corpus.arrow_only import keep_pandas_out
from metaphorlab.corpus.vocabulary import write_vocabulary

keep_pandas_out()
with running(snakemake) as settings:
    write_vocabulary(
        snakemake.input.shards,
        settings["language"],
        snakemake.output.vocabulary,
        snakemake.output.accents,
    )
