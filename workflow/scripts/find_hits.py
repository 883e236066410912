import json
from pathlib import Path

from job import running
from metaphorlab.detection.scan.finding import find_hits
from metaphorlab.text.matching import TargetMatcher

with running(snakemake) as settings:
    forms = json.loads(Path(snakemake.input.forms).read_bytes())
    matcher = TargetMatcher(settings["language"], forms)
    find_hits([snakemake.input.tokens], matcher, snakemake.output.found)
