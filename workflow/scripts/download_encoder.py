"""Fetch an encoder into Hugging Face's cache. Loading it takes just the files that it needs."""

from job import running
from metaphorlab.atomic import write_text
from metaphorlab.embeddings.encoder import Encoder

with running(snakemake) as settings:
    write_text(snakemake.output.receipt, Encoder(settings["name"], settings["revision"]).revision)
