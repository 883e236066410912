"""Word forms kept between runs, so that a relabelled row does not inflect every verb again."""

import json
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from metaphorlab.atomic import write_text
from metaphorlab.progress import progress
from metaphorlab.text.forms import Forms, forms_of


def cached_forms(lemmas: Iterable[str], language: str, cache: Path, code: str) -> dict[str, Forms]:
    """Each lemma's forms. `code` is a digest of the code that makes them."""
    made_by = [code, version("simplemma"), version("modern-greek-inflexion")]
    file = cache / f"forms-{language}.json"
    known: dict[str, Forms] = {}
    with suppress(OSError, ValueError):
        saved = json.loads(file.read_bytes())
        known = saved["forms"] if saved["made_by"] == made_by else {}
    wanted = sorted(set(lemmas))
    if new := [lemma for lemma in wanted if lemma not in known]:
        known |= {each: forms_of(each, language) for each in progress(new, "word forms", len(new))}
        write_text(file, json.dumps({"made_by": made_by, "forms": known}, ensure_ascii=False))
    return {lemma: known[lemma] for lemma in wanted}
