"""Fetch a public data set, unless its files are there."""

from job import running
from metaphorlab.phrases.downloading import download_dataset

with running(snakemake) as settings:
    download_dataset(snakemake.wildcards.dataset, settings["downloads"], snakemake.output.receipt)
