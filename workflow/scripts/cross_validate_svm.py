from job import run
from metaphorlab.evaluation.paper_method import write_svm_predictions

run(write_svm_predictions, snakemake)
