import json
import logging
from pathlib import Path

from job import running
from metaphorlab.atomic import write_text
from metaphorlab.detection.detector import load_detector
from metaphorlab.detection.scan.exclusions import Exclusions
from metaphorlab.detection.scan.summary import summarise
from metaphorlab.report.concordance import concordance_page
from metaphorlab.tsv import write_tsv

with running(snakemake) as settings:
    given, output = snakemake.input, snakemake.output
    summary = summarise(
        given.found,
        given.scored,
        given.out_of_fold,
        given.set_aside,
        Exclusions.given(**settings["exclusions"]),
        settings["metadata"],
    )
    page = concordance_page(
        summary,
        given.scored,
        targets=list(json.loads(Path(given.forms).read_bytes())),
        trained_on=load_detector(Path(given.detector).parent).label_counts,
        one_sided=json.loads(Path(given.checks).read_bytes())["one_sided_targets"],
        **settings["page"],
    )
    write_tsv(output.forms, summary.forms)
    write_tsv(output.rates, summary.rates)
    write_text(output.page, page)
    for line in [*summary.warnings, f"{len(summary.hits):,} hits. Open {output.page}"]:
        logging.getLogger("metaphorlab").info(line)
