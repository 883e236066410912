from job import run
from metaphorlab.detection.saving import save_detector
from metaphorlab.execution.arrow_only import keep_pandas_out

keep_pandas_out()
run(save_detector, snakemake)
