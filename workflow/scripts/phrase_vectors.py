from job import run
from metaphorlab.features.phrase_vectors import write_static_vectors

run(write_static_vectors, snakemake)
