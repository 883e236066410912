from job import run
from metaphorlab.detection.scan.scoring import gather_hits

run(gather_hits, snakemake)
