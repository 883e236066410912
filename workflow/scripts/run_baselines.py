from job import run
from metaphorlab.evaluation.baselines import write_baselines

run(write_baselines, snakemake)
