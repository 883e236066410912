from job import running
from metaphorlab.embeddings.cooccurrence import Cooccurrences
from metaphorlab.embeddings.glove import train_glove
from metaphorlab.embeddings.training_text import TrainingText

with running(snakemake) as settings:
    text = TrainingText.open(snakemake.input.text, snakemake.input.words)
    counts = Cooccurrences.open(snakemake.input.pairs, snakemake.input.tiles)
    train_glove(text, counts, settings, snakemake.threads, snakemake.output.vectors)
