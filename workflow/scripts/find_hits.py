import json
from pathlib import Path

from job import running
from metaphorlab.detection.scan.finding import find_hits
from metaphorlab.execution.arrow_only import keep_pandas_out
from metaphorlab.text.matching import TargetMatcher

keep_pandas_out()
with running(snakemake) as settings:
    forms = json.loads(Path(snakemake.input.forms).read_bytes())
    matcher = TargetMatcher(settings["language"], forms)
    find_hits(snakemake.input.tokens, matcher, snakemake.output.found)
