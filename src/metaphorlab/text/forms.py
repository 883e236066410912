"""The inflected forms of a lemma."""

import re
from collections import defaultdict
from functools import cache

from metaphorlab.text.english_forms import inflect_english
from metaphorlab.text.greek.citation import contracted, lacks_accent
from metaphorlab.text.lemmas import dictionary
from metaphorlab.text.tokens import tokenize

Forms = dict[str, str]
"""Form to tags; see form_tags."""

_NOT_A_WORD = re.compile(r"[\s\d!-/:-@\[-`{-~\u2010-\u2027]")


@cache
def canonical_lemma(lemma: str, language: str) -> str:
    """A lemma as typed, normalised. Of `κρατάω/-ώ` or `κρατώ (-άω)` the first spelling counts."""
    words = tokenize(re.split(r"(?<=\w)\s*[/(]", lemma)[0], language)
    return " ".join(_greek_lemma(word) if language == "el" else word for word in words)


def _greek_lemma(word: str) -> str:
    if not lacks_accent(word):
        return contracted(word)
    from metaphorlab.text.greek.inflection import with_accent

    return contracted(with_accent(word))


def forms_of(lemma: str, language: str) -> Forms:
    """The forms of a lemma, sorted. Of several words, as in `take off`, the first is inflected."""
    head = canonical_lemma(lemma, language).partition(" ")[0]
    if not head:
        return {}
    if language == "el":
        from metaphorlab.text.greek.inflection import inflect

        tagged = inflect(head, _forms_by_lemma(language))
    elif language == "en":
        tagged = inflect_english(head, _forms_by_lemma(language).get(head, []))
    else:
        tagged = {form: set() for form in [head, *_forms_by_lemma(language).get(head, ())]}
    forms: Forms = {}
    # Where two spellings give one token, the one without an apostrophe counts.
    for form, tags in sorted(tagged.items(), key=lambda item: ("'" in item[0], item[0])):
        if len(tokens := tokenize(form, language)) == 1:
            forms.setdefault(tokens[0], " ".join(sorted(tags)))
    return dict(sorted(forms.items()))


@cache
def _forms_by_lemma(language: str) -> dict[str, list[str]]:
    forms = defaultdict(list)
    for form, lemma in dictionary(language).items():
        # Abbreviations, elided forms and bare endings would be taken for other words.
        if not form.isupper() and not _NOT_A_WORD.search(form):
            forms[lemma.lower()].append(form)
    return forms
