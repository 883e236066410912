from job import run
from metaphorlab.evaluation.folds import write_folds

run(write_folds, snakemake)
