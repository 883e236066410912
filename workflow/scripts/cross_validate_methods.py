from job import run
from metaphorlab.evaluation.candidates import write_candidates

run(write_candidates, snakemake)
