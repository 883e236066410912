from job import run
from metaphorlab.corpus.arrow_only import keep_pandas_out
from metaphorlab.detection.saving import save_detector

keep_pandas_out()
run(save_detector, snakemake)
