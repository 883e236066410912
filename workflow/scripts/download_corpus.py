"""Fetch the corpus's URLs."""

from job import running
from metaphorlab.corpus.fetching import fetch_sources

with running(snakemake) as settings:
    fetch_sources(settings["sources"], settings["downloads"], snakemake.output.receipt)
