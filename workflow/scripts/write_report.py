from job import run
from metaphorlab.report.study_report import write_report

run(write_report, snakemake)
