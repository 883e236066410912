"""What a study's corpus consists of, and a digest of it that changes only when its content does.

Corpus files are not inputs of any rule: Snakemake would go by their dates, and slowly.
"""

import glob
import hashlib
import json
import marshal
import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from metaphorlab.atomic import write_text
from metaphorlab.corpus.listing import NOT_A_FILE, Listed, list_files
from metaphorlab.corpus.sharding import CorpusFile, count_shards, examine, read_inventory
from metaphorlab.corpus.skipping import OTHER_INPUT, Remark, by_reason, name_reason, printable
from metaphorlab.errors import UserError
from metaphorlab.fingerprint import CACHE, Snapshot, code_digest, recall, remember, value_digest
from metaphorlab.progress import progress

DOWNLOAD_BYTES = 200 * 2**20
"""The size assumed of a URL, since the shards are counted before it is fetched."""
MOST_NAMED = 20

Source = dict[str, Any]
"""A `CorpusSource` as plain data."""


class CorpusSurvey(NamedTuple):
    """The local files of a corpus. Archives are not looked into."""

    digest: str
    size: int
    """Estimated bytes of text, downloads included."""
    shards: int
    formats: dict[str, int]
    """The number of files in each format."""
    skipped: list[Remark]
    urls: list[str]
    inventory: str
    """A JSON file with the rows of `CorpusFile` that the digest is of."""
    state: str

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot(self.digest, self.state, lambda: [file.path for file in self.files()])

    def files(self) -> list[CorpusFile]:
        return read_inventory(self.inventory) if self.inventory else []

    def describe(self) -> str:
        kinds = [f"{count:,} {name}" for name, count in self.formats.items()]
        lines = [f"files: {', '.join(kinds)}"] if kinds else []
        lines += [f"to download: {url}" for url in self.urls]
        lines += [f"skipped {line}" for line in by_reason(self.skipped, MOST_NAMED)]
        return "\n".join(lines)


def survey_study(study: Any, sources: Sequence[Any]) -> CorpusSurvey:
    """Survey `study.corpus` or `study.scan.texts`."""
    return survey([source.model_dump() for source in sources], own_paths(study))


def own_paths(study: Any) -> list[str]:
    """The study's outputs and other inputs, which a corpus folder may hold but are not its text."""
    vectors = [spec.path for spec in study.embeddings if spec.model == "pretrained"]
    files = [*study.phrase_paths, *vectors, *filter(None, [study.scan.metadata])]
    return [study.results, study.downloads, study.annotation.folder, *files]


def survey(sources: list[Source], own: list[str]) -> CorpusSurvey:
    """Refuse a missing or empty corpus. While no file has changed, none is opened."""
    if not sources:
        return CorpusSurvey("", 0, 0, {}, [], [], "", "")
    listings = _list(sources, own)
    # Version 0 of the format does not depend on which objects are shared.
    state = marshal.dumps([listings, sources, own, _code()], 0)
    signature = hashlib.sha256(state).hexdigest()
    saved = recall(f"survey of {sources}", signature)
    if saved and os.path.exists(CorpusSurvey(*saved).inventory):
        return CorpusSurvey(*saved)

    files, skipped = _examine(listings, sources, own)
    urls = [source["url"] for source in sources if source.get("url")]
    inventory = json.dumps(files)
    digest = hashlib.sha256(inventory.encode()).hexdigest()
    states = {name: state for listing in listings for name, *state in listing}
    found = CorpusSurvey(
        digest=digest,
        size=sum(file.size for file in files) + DOWNLOAD_BYTES * len(urls),
        shards=count_shards(files, DOWNLOAD_BYTES * len(urls)),
        formats=dict(Counter(file.format for file in files).most_common()),
        skipped=skipped,
        urls=urls,
        inventory=f"{CACHE}/inventory-{digest[:16]}.json",
        state=value_digest([states[file.path] for file in files]),
    )
    if not files and not urls:
        places = ", ".join(f"'{source['path']}'" for source in sources)
        raise UserError(f"there is no text to read in {places}.\n{found.describe()}".strip())
    write_text(found.inventory, inventory)
    remember(f"survey of {sources}", signature, found)
    return found


def _real_paths(own: list[str]) -> set[str]:
    return {os.path.realpath(path) for p in own for path in [p, *glob.glob(p, recursive=True)]}


def _list(sources: list[Source], own: list[str]) -> list[list[Listed]]:
    folders = {path for path in _real_paths(own) if not os.path.isfile(path)}
    return [list_files(source["path"], folders) if source.get("path") else [] for source in sources]


def _examine(
    listings: list[list[Listed]], sources: list[Source], own: list[str]
) -> tuple[list[CorpusFile], list[Remark]]:
    known, current = recall(f"files of {sources}", _code()) or {}, {}
    others = _real_paths(own)
    other_names = set(map(os.path.basename, others))
    files, skipped, seen = [], [], set()
    for source, listing in zip(sources, listings, strict=True):
        for name, *state in progress(listing, "Corpus files checked", len(listing)):
            if (absolute := os.path.abspath(name)) in seen:
                continue
            seen.add(absolute)
            named = len(listing) == 1 and name == os.path.normpath(source["path"])
            if state[0] == NOT_A_FILE:
                reason = "a broken link, or not a file"
            elif (
                not named
                and os.path.basename(name) in other_names
                and os.path.realpath(name) in others
            ):
                reason = OTHER_INPUT
            elif not (reason := name_reason(name)):
                saved = known.get(name)
                current[name] = saved if saved and saved[0] == state else [state, examine(name)]
                facts = current[name][1]
                if not isinstance(facts, str):
                    how: Source = {key: source.get(key) for key in ("column", "encoding")}
                    files.append(CorpusFile(name, *facts)._replace(**how))
                    continue
                reason = facts
            skipped.append({"file": printable(name), "reason": reason})
    if current != known:
        remember(f"files of {sources}", _code(), current)
    return files, skipped


def _code() -> str:
    return code_digest(Path(__file__))
