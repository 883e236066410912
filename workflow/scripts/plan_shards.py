"""Deal the corpus out to shards."""

from job import running
from metaphorlab.corpus.plan_writing import write_plan

with running(snakemake) as settings:
    write_plan(
        settings["files"], snakemake.input.receipts, settings["shards"], snakemake.output.plan
    )
