"""Downloading a corpus's URLs, and the receipt that says where they went."""

from typing import Any

from metaphorlab.atomic import write_json
from metaphorlab.downloads import fetch


def fetch_sources(sources: list[dict[str, Any]], folder: str, receipt: str) -> None:
    by_url = {source["url"]: source for source in sources if source["url"]}
    fetched = [
        source | {"path": str(fetch(url, source["sha256"], folder))}
        for url, source in by_url.items()
    ]
    write_json(receipt, fetched)
