from job import run
from metaphorlab.evaluation.summary import write_summary

run(write_summary, snakemake)
