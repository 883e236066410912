"""Tokenize one shard."""

from job import running
from metaphorlab.corpus.tokenizing import tokenize_shard

with running(snakemake) as settings:
    tokenize_shard(
        snakemake.input.plan,
        snakemake.wildcards.shard,
        settings["language"],
        snakemake.output.tokens,
    )
