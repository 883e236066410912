from job import running
from metaphorlab.embeddings.glove_python import write_plan
from metaphorlab.embeddings.training_text import TrainingText

with running(snakemake) as settings:
    text = TrainingText.open(snakemake.input.text, snakemake.input.words)
    write_plan(text, settings, snakemake.output.plan)
