"""Fetching the files of a public data set."""

from pathlib import Path

from metaphorlab.atomic import write_json
from metaphorlab.downloads import fetch
from metaphorlab.phrases.catalogue import DATASETS


def dataset_files(name: str, downloads: str | Path) -> list[Path]:
    """The set's files, fetched unless they are there, and checked."""
    return [fetch(file.url, file.sha256, downloads, file.name) for file in DATASETS[name].files]


def download_dataset(name: str, downloads: str | Path, receipt: str | Path) -> None:
    dataset_files(name, downloads)
    files = [{"url": file.url, "sha256": file.sha256} for file in DATASETS[name].files]
    write_json(receipt, files)
