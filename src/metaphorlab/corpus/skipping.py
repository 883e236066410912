"""Why a file is left out of a corpus, and how users are told."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable

Remark = dict[str, str]
"""A `file` and a `reason`."""

HIDDEN = "a hidden or temporary file"
NOTICE = "a note about the files"
RUN_LOG = "the log of a run"
OUR_OUTPUT = "written by metaphorlab"
OTHER_INPUT = "another input of the study"
PROGRAM = "a program, its settings or its data"
BACKUP = "a backup or a temporary file"
LEIPZIG_LIST = "a word list or an index of a Leipzig corpus"
ROUTINE = {HIDDEN, NOTICE, RUN_LOG, OUR_OUTPUT, OTHER_INPUT, PROGRAM, BACKUP, LEIPZIG_LIST}
"""Nobody meant these to be read, so they are listed without a warning."""

EXPORT = "export the text that you want as .txt"
_BY_SUFFIX = {
    "a document that cannot be read; save it as .docx": "pages wpd wps sxw",
    "an e-book that cannot be read; convert it to EPUB": "mobi azw azw3 kfx djvu",
    "a web archive; save the page as HTML": "mht mhtml webarchive warc",
    "a spreadsheet or slides; save its text as .csv": (
        "xls xlsx xlsm xlsb ods fods numbers ppt pptx odp"
    ),
    "an archive that is not zip or tar; unpack it": "7z rar",
    "a picture, a sound or a film": (
        "jpg jpeg png gif svg tif tiff webp bmp heic mp3 wav m4a flac ogg mp4 avi mov mkv"
    ),
    f"an ELAN file; {EXPORT}": "eaf",
    f"a Praat TextGrid; {EXPORT}": "textgrid",
    f"a CHAT transcript; {EXPORT}": "cha",
    "LaTeX; give the PDF instead": "tex",
    "a bibliography": "bib ris enw",
    f"e-mail with its headers; {EXPORT}": "eml mbox",
    PROGRAM: (
        "py pyc ipynb r rproj sh bat js css smk yaml yml toml ini cfg log lock sql db dtd xsd xsl "
        "rng bin vec kv npy pkl exe lnk url md5 sha256 pfsx ico ttf otf woff woff2 opf ncx record"
    ),
    BACKUP: "bak tmp swp part crdownload wbk",
}
_REASONS = {suffix: reason for reason, names in _BY_SUFFIX.items() for suffix in names.split()}
_COMPRESSED = re.compile(r"\.(gz|bz2|xz|zst|zstd)$")
_NOTICE = re.compile(r"(readme|licen[cs]e|copying|snakefile)(\.(txt|md|rst|html|pdf))?")
_RUN_LOG = re.compile(r"nohup\.out|slurm-\d+\.out")


class NotText(Exception):
    """A file that is not part of the corpus. The message is the reason, for the list of such."""


def printable(path: str) -> str:
    """A file's name need not be UTF-8."""
    return os.fsencode(path).decode(errors="replace")


def plain_name(path: str) -> str:
    return _COMPRESSED.sub("", os.path.basename(path).lower())


def suffix_of(path: str) -> str:
    return os.path.splitext(plain_name(path))[1][1:]


def name_reason(path: str) -> str:
    """Why a file is skipped for its name alone, so that it need not be opened; or nothing."""
    name = plain_name(path)
    if name.startswith((".", "~$")) or name.endswith("~") or name == "icon\r":
        return HIDDEN
    if _NOTICE.fullmatch(name):
        return NOTICE
    if _RUN_LOG.fullmatch(name):
        return RUN_LOG
    return _REASONS.get(suffix_of(name), "")


def by_reason(remarks: Iterable[Remark], most_named: int) -> list[str]:
    """A line for each reason, which names its files."""
    files = defaultdict(list)
    for remark in remarks:
        files[remark["reason"]].append(remark["file"])
    return [
        ", ".join(names[:most_named])
        + (f" and {len(names) - most_named:,} more" if len(names) > most_named else "")
        + f": {reason}"
        for reason, names in files.items()
    ]
