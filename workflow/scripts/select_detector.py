from job import run
from metaphorlab.evaluation.selection import write_selection

run(write_selection, snakemake)
