from job import run
from metaphorlab.detection.saving import save_detector

run(save_detector, snakemake)
