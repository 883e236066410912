import json
from pathlib import Path

from job import running
from metaphorlab.detection.detector import load_detector
from metaphorlab.detection.scan.exclusions import Exclusions
from metaphorlab.detection.scan.scoring import score_hits
from metaphorlab.execution.arrow_only import keep_pandas_out

with running(snakemake) as settings:
    # transformers cannot be imported while pandas is kept out.
    if not snakemake.resources.encoders:
        keep_pandas_out()
    detector = load_detector(Path(snakemake.input.detector).parent)
    detector.add_forms(json.loads(Path(snakemake.input.forms).read_bytes()))
    exclusions = Exclusions.given(**settings["exclusions"])
    score_hits(snakemake.input.found, detector, exclusions, snakemake.output.scored)
