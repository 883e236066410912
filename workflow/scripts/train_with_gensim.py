from job import running
from metaphorlab.embeddings.gensim_models import train_with_gensim
from metaphorlab.embeddings.training_text import TrainingText

with running(snakemake) as settings:
    text = TrainingText.open(snakemake.input.text, snakemake.input.words)
    train_with_gensim(text, settings, snakemake.threads, snakemake.output.vectors)
