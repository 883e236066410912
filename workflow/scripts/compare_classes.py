from job import run
from metaphorlab.evaluation.ttests import write_ttests

run(write_ttests, snakemake)
