"""Tokenize one shard."""

from job import running
from metaphorlab.corpus.tokenizing import tokenize_shard
from metaphorlab.execution.arrow_only import keep_pandas_out

keep_pandas_out()
with running(snakemake) as settings:
    tokenize_shard(
        snakemake.input.plan,
        snakemake.wildcards.shard,
        settings["language"],
        snakemake.output.tokens,
    )
