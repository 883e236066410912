from job import running
from metaphorlab.embeddings.cooccurrence import count_cooccurrences
from metaphorlab.embeddings.training_text import TrainingText

with running(snakemake) as settings:
    count_cooccurrences(
        TrainingText.open(snakemake.input.text, snakemake.input.words),
        snakemake.output.pairs,
        snakemake.output.tiles,
        window=settings["window"],
        min_count=settings["min_count"],
        threads=snakemake.threads,
        memory_mb=snakemake.resources.mem_mb,
    )
