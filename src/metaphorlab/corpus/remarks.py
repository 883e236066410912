"""Telling users of the files that were skipped or look wrong, in `check` and after a run."""

import logging
import os
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from pathlib import Path

from metaphorlab.corpus.reading import Reader
from metaphorlab.corpus.sharding import CorpusFile, Piece, read_inventory
from metaphorlab.corpus.shards import shard_summary
from metaphorlab.corpus.skipping import ROUTINE, Remark, by_reason, plain_name, printable
from metaphorlab.corpus.sources import MOST_NAMED, CorpusSurvey
from metaphorlab.errors import UserError
from metaphorlab.fingerprint import code_digest, remembered
from metaphorlab.progress import progress
from metaphorlab.tables.tsv import write_rows

MOST_NAMED_IN_WARNING = 5
MOST_WARNINGS = 12
GLANCED_ARCHIVE_BYTES = 200 * 2**20
_DOCUMENTS = {"word", "opendocument", "rtf", "epub", "html", "pdf"}


def write_skipped(
    shards: Sequence[str | Path], never_opened: list[Remark], inventory: str, listing: str | Path
) -> None:
    summaries = list(map(shard_summary, shards))
    skipped = never_opened + [each for summary in summaries for each in summary["skipped"]]
    doubtful = [each for summary in summaries for each in summary["doubtful"]]
    doubtful += _saved_twice(read_inventory(inventory), skipped)
    if not any(summary["files"] for summary in summaries):
        raise _nothing_to_read(skipped)
    rows = [(each["file"], "no", each["reason"]) for each in skipped]
    rows += [(each["file"], "yes", each["reason"]) for each in doubtful]
    write_rows(listing, ["file", "read", "reason"], rows)

    notable = [each for each in skipped if each["reason"] not in ROUTINE]
    lines = [f"Look at {line}." for line in by_reason(doubtful, MOST_NAMED_IN_WARNING)]
    lines += [f"Skipped {line}." for line in by_reason(notable, MOST_NAMED_IN_WARNING)]
    counts = Counter(each["reason"] for each in notable + doubtful)
    if len(lines) > MOST_WARNINGS or max(counts.values(), default=0) > MOST_NAMED_IN_WARNING:
        lines[MOST_WARNINGS:] = [f"{listing} lists all {counts.total():,} such files."]
    for line in lines:
        logging.getLogger(__name__).warning(line)


def describe_texts(survey: CorpusSurvey, language: str) -> tuple[str, int]:
    """What `check` says after a glance into every local file, and how many need the user's eye."""
    if not survey.formats:
        return survey.describe(), 0
    files = survey.files()
    read, unread, doubtful = remembered(
        f"glance at {files[0].path}",
        [survey.digest, language, code_digest(Path(__file__))],
        lambda: _glance(files, language),
    )
    skipped = survey.skipped + unread
    if not read and not survey.urls:
        raise _nothing_to_read(skipped)
    doubtful += _saved_twice(files, skipped)
    names = {each["file"] for each in unread}
    formats = Counter(file.format for file in files if file.path not in names)
    lines = [survey._replace(formats=dict(formats.most_common()), skipped=skipped).describe()]
    lines += [f"look at {line}" for line in by_reason(doubtful, MOST_NAMED)]
    return "\n".join(lines), sum(each["reason"] not in ROUTINE for each in skipped + doubtful)


def _glance(files: list[CorpusFile], language: str) -> tuple[int, list[Remark], list[Remark]]:
    reader = Reader(language, glancing=True)
    for file in progress(files, "Corpus files opened", len(files)):
        # A tar file has no index: reaching a member means unpacking all before it.
        stop = GLANCED_ARCHIVE_BYTES if file.format == "tar" else None
        deque(reader.passages(Piece(file.path, file.column, 0, stop, file.encoding)), 0)
    unseen = any(file.format == "tar" and file.size > GLANCED_ARCHIVE_BYTES / 4 for file in files)
    return reader.files + unseen, reader.skipped, reader.doubtful


def _saved_twice(files: list[CorpusFile], skipped: list[Remark]) -> list[Remark]:
    """Such as a PDF beside the text that was taken from it."""
    unread = {each["file"] for each in skipped}
    namesakes = defaultdict(list)
    for file in files:
        if file.format in (*_DOCUMENTS, "text", "gutenberg") and file.path not in unread:
            stem = os.path.splitext(plain_name(file.path))[0]
            namesakes[os.path.dirname(file.path), stem].append(file)
    reason = "one name in several formats. If they hold one text, keep one, or it counts twice"
    return [
        {"file": printable(file.path), "reason": reason}
        for group in namesakes.values()
        if len({file.format for file in group}) > 1
        for file in group
    ]


def _nothing_to_read(skipped: list[Remark]) -> UserError:
    reasons = "".join(f"\nskipped {line}" for line in by_reason(skipped, MOST_NAMED))
    return UserError(f"there is no text to read.{reasons}")
