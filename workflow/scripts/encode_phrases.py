from job import run
from metaphorlab.features.encoded_vectors import write_encoded_vectors

run(write_encoded_vectors, snakemake)
