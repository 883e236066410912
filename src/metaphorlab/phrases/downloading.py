"""Fetching the files of a public data set."""

import json
from pathlib import Path

from metaphorlab.atomic import write_text
from metaphorlab.downloads import fetch
from metaphorlab.phrases.catalogue import DATASETS


def dataset_files(name: str, downloads: str | Path) -> list[Path]:
    """The set's files, fetched unless they are there, and checked."""
    return [fetch(file.url, file.sha256, downloads, file.name) for file in DATASETS[name].files]


def download_dataset(name: str, downloads: str | Path, receipt: str | Path) -> None:
    dataset_files(name, downloads)
    files = [{"url": file.url, "sha256": file.sha256} for file in DATASETS[name].files]
    write_text(receipt, json.dumps(files, indent=1))
