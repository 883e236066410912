import json
import logging
from pathlib import Path

from job import running
from metaphorlab.detection.annotation.candidates import Request, next_sheet
from metaphorlab.detection.annotation.judged import read_judged
from metaphorlab.detection.scan.exclusions import Exclusions

with running(snakemake) as settings:
    given, detector = snakemake.input, None
    forms = json.loads(Path(given.forms).read_bytes())
    if given.get("detector"):
        from metaphorlab.detection.detector import load_detector

        detector = load_detector(Path(given.detector).parent)
        detector.add_forms(forms)
    request = Request(
        found=given.found,
        targets=list(forms),
        exclusions=Exclusions.given(**settings["exclusions"]),
        judged=read_judged(given.get("judged", [])),
        listed=settings["listed"],
        folder=Path(settings["annotation"]["folder"]),
        per_target=settings["annotation"]["per_target"],
        seed=settings["seed"],
    )
    logging.getLogger("metaphorlab").info(next_sheet(request, detector))
