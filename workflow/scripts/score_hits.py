from pathlib import Path

from job import running
from metaphorlab.detection.detector import load_detector
from metaphorlab.detection.scan.exclusions import Exclusions
from metaphorlab.detection.scan.scoring import score_hits

with running(snakemake) as settings:
    detector = load_detector(Path(snakemake.input.detector).parent)
    exclusions = Exclusions.given(**settings["exclusions"])
    score_hits(snakemake.input.found, detector, exclusions, snakemake.output.hits)
