from job import run
from metaphorlab.execution.arrow_only import keep_pandas_out
from metaphorlab.features.phrase_vectors import write_static_vectors

keep_pandas_out()
run(write_static_vectors, snakemake)
