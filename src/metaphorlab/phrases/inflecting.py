"""The forms of the phrases' targets. Inflecting takes time, so they are kept between runs."""

from collections.abc import Iterable
from importlib.metadata import version

from metaphorlab.fingerprint import code_digest, module_path, recall, remember
from metaphorlab.phrases.phrase import Phrase
from metaphorlab.progress import progress
from metaphorlab.text.forms import Added, Forms, forms_of


def forms_in(phrases: Iterable[Phrase], language: str, added: Added) -> dict[str, Forms]:
    forms = _remembered_forms((phrase.target for phrase in phrases if phrase.target), language)
    return forms | {name: forms_of(name, language, added[name]) for name in added if name in forms}


def _remembered_forms(lemmas: Iterable[str], language: str) -> dict[str, Forms]:
    name, code = f"forms in {language}", code_digest(module_path("text.forms"))
    made_by = [code, version("simplemma"), version("modern-greek-inflexion")]
    known: dict[str, Forms] = recall(name, made_by) or {}
    wanted = sorted(set(lemmas))
    if new := [lemma for lemma in wanted if lemma not in known]:
        known |= {each: forms_of(each, language) for each in progress(new, "word forms", len(new))}
        remember(name, made_by, known)
    return {lemma: known[lemma] for lemma in wanted}
