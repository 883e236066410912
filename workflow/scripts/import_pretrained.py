from job import running
from metaphorlab.embeddings.pretrained import import_pretrained

with running(snakemake) as settings:
    import_pretrained(settings, snakemake.output.vectors)
