"""The planning step: local files and downloads, dealt out to shards and written down."""

import json
from pathlib import Path

from metaphorlab.atomic import write_text
from metaphorlab.corpus.examining import examine, name_reason
from metaphorlab.corpus.planning import CorpusFile, plan_shards
from metaphorlab.errors import UserError


def write_plan(inventory: str, receipts: list[str], shards: list[str], path: str) -> None:
    files = [CorpusFile(*row) for row in json.loads(Path(inventory).read_bytes())]
    for receipt in receipts:
        files += map(_downloaded, json.loads(Path(receipt).read_bytes()))
    plan = dict(zip(shards, plan_shards(files, len(shards)), strict=True))
    # Shards of an earlier, larger corpus would mislead whoever reads the whole folder.
    for old in Path(path).parent.glob("tokens/*.parquet"):
        if old.stem not in plan:
            old.unlink()
    write_text(path, json.dumps(plan))


def _downloaded(receipt: dict[str, str]) -> CorpusFile:
    path = receipt["path"]
    facts = name_reason(path) or examine(path)
    if isinstance(facts, str):
        raise UserError(f"{path}, from {receipt['url']}, is {facts}. Delete it and check the URL.")
    return CorpusFile(path, *facts, column=receipt["column"])
