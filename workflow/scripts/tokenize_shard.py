"""Tokenize one shard."""

from job import running
from metaphorlab.corpus.arrow_only import keep_pandas_out
from metaphorlab.corpus.tokenizing import tokenize_shard

keep_pandas_out()
with running(snakemake) as settings:
    tokenize_shard(
        snakemake.input.plan,
        snakemake.wildcards.shard,
        settings["language"],
        snakemake.output.tokens,
    )
