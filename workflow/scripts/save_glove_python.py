from job import running
from metaphorlab.embeddings.glove_python import save_result

with running(snakemake):
    save_result(snakemake.input.plan, snakemake.input.matrix, snakemake.output.vectors)
