"""Count the corpus's words."""

from job import running
from metaphorlab.corpus.vocabulary import write_vocabulary

with running(snakemake) as settings:
    write_vocabulary(
        snakemake.input.shards,
        settings["language"],
        snakemake.output.vocabulary,
        snakemake.output.accents,
    )
