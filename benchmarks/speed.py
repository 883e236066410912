"""Our speed beside the alternatives, in one run on an idle machine.

    python benchmarks/speed.py DATA WORK --release SOURCE --glove-python PYTHON

DATA holds corpora/, phrases/ and downloads/. WORK is an empty folder with 25 GB free. PYTHON is a
Python 3.8 that has glove-python-binary, for `greek`, `english` and `glove-quality`. SOURCE is a
checkout of version 0.1.0. Later parts use the studies of earlier ones.
"""

import argparse
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from speed_encoder import encoder_scan
from speed_growth import corpus_growth, phrase_growth
from speed_release import beside_release, every_word
from speed_steps import cross_validation, encoding, glove_quality, skipgram, tokenising
from speed_study import example, nothing_to_do, papers_study
from timing import Bench, Figures

PARTS: dict[str, Callable[[Bench], Figures]] = {
    "example": example,
    "release-greek": partial(beside_release, language="el"),
    "release-english": partial(beside_release, language="en"),
    "every-word": every_word,
    "greek": partial(papers_study, language="el"),
    "english": partial(papers_study, language="en"),
    "cross-validation": cross_validation,
    "encoder-scan": encoder_scan,
    "tokenising": tokenising,
    "encoding": encoding,
    "glove-quality": glove_quality,
    "skipgram": skipgram,
    "nothing-to-do": nothing_to_do,
    "corpus-growth": corpus_growth,
    "phrase-growth": phrase_growth,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--glove-python", type=Path, default="python3.8")
    parser.add_argument("--release", type=Path, required=True)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    given = parser.parse_args()
    bench = Bench(
        given.data.resolve(),
        given.work.resolve(),
        Path(shutil.which(given.glove_python) or given.glove_python).absolute(),
        given.release.resolve(),
    )
    print("part\twhat\tagainst\tours\tratio", flush=True)
    for part in given.parts:
        for what, against, ours in PARTS[part](bench):
            print(f"{part}\t{what}\t{against:.4g}\t{ours:.4g}\t{against / ours:.3g}", flush=True)


if __name__ == "__main__":
    main()
