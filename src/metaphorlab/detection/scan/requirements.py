"""What a study must give before it can be scanned, checked before any job starts."""

from pathlib import Path

from metaphorlab.config.study import Study
from metaphorlab.errors import UserError
from metaphorlab.fingerprint import file_digest


def check_search(study: Study, phrases_have_targets: bool) -> None:
    if not (study.corpus or study.scan.texts):
        raise UserError("there is nothing to search. Give `corpus`, or `texts` under `scan`.")
    if not (study.targets or phrases_have_targets):
        raise UserError(
            "there are no words to look for. List their lemmas in the config, as in "
            "`targets: [cut, open]`, or give the phrases a `target` column."
        )


def check_detector(study: Study) -> None:
    if not study.phrases:
        raise UserError(
            "`scan` needs a detector, and a detector needs labelled sentences. Run the "
            "`candidates` target, fill in its sheet, and list the sheet under `phrases`."
        )


def check_sheet_folder(study: Study) -> None:
    folder = Path(study.annotation.folder)
    if folder.resolve().is_relative_to(Path(study.results).resolve()):
        raise UserError(
            f"annotation > folder: {folder} lies inside {study.results}, whose files may be "
            "deleted and made again. Sheets are your work: choose a folder outside it."
        )
    if folder.is_file():
        raise UserError(f"annotation > folder: {folder} is a file. Name a folder.")


def metadata_digest(study: Study) -> str | None:
    if study.scan.metadata is None:
        return None
    table = Path(study.scan.metadata)
    if not table.is_file():
        raise UserError(f"scan > metadata: there is no file {table} in {Path.cwd()}.")
    return file_digest(table)
