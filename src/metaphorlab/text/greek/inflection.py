"""The forms of a Greek verb, noun or adjective, and which of them are other words as well.

modern-greek-inflexion generates them; simplemma's dictionary adds variants and tells homographs.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from modern_greek_inflexion import Adjective, Noun, Verb
from modern_greek_inflexion.resources import greek_corpus as word_list

from metaphorlab.text.form_tags import (
    DEPENDENT,
    FINITE,
    HOMOGRAPH,
    IMPERATIVE,
    PARTICIPLE,
    PASSIVE,
    SHARED,
    UNLIKELY,
)
from metaphorlab.text.greek.citation import VERB_ENDINGS, contracted
from metaphorlab.text.greek.verb_variants import variants
from metaphorlab.text.lemmas import dictionary, lemmatize

Tagged = dict[str, set[str]]
Listed = Mapping[str, list[str]]

_ACCENTED = dict(zip("αεηιουωϊϋ", "άέήίόύώΐΰ", strict=True))
_IMPERSONAL_ENDINGS = ("ει", "εί", "ται")
_PARTICIPLE = re.compile(r"μ[εέ]ν(ος|η|ο|οι|ες|α|ου|ης|ων|ους|ε)$")
_PASSIVE = re.compile(
    r"(μαι|σαι|ται|[όο]μαστε|[όο]σαστε|[εέ]στε|σταν|[όο]ύ?[μσ]ουνα?|[όο]ύ?ν?τανε?|ντουσαν"
    r"|[θτ][ηή]κ(α|ες|ε|αμε|ατε|ανε?)|θ(ώ|είς?|ούμε|είτε|ούνε?))$"
)
_NOUN_LIKE = re.compile(r"([αάηήοό]|[εέ]ς|ε[ιί]ς|ο[υύ]|[άηή]ς|ον)$")


def inflect(lemma: str, listed: Listed) -> Tagged:
    """A lemma's forms with their tags. `listed` holds the dictionary's forms of each lemma."""
    forms = _verb(lemma, listed) if lemma.endswith(VERB_ENDINGS + _IMPERSONAL_ENDINGS) else {}
    forms = forms or _nominal(lemma, listed)
    forms.setdefault(lemma, set())
    return forms


def with_accent(lemma: str) -> str:
    """Give a lemma typed in capitals its accent. Known lemmas win, then the later accent."""
    if lemma in word_list:
        return lemma
    spellings = [
        lemma[:at] + _ACCENTED[letter] + lemma[at + 1 :]
        for at, letter in reversed(list(enumerate(lemma)))
        if letter in _ACCENTED
    ]
    lemmas = [each for each in spellings if lemmatize(each, "el") == contracted(each)]
    known = [each for each in lemmas if each in dictionary("el")]
    return next(iter(known or [each for each in spellings if each in word_list]), lemma)


def _generated(word_class: Callable[[str], Any], lemma: str) -> dict[str, Any]:
    try:
        return word_class(lemma).all()
    # The library refuses a word that it cannot inflect with any exception, even a bare one.
    except Exception:
        return {}


def _cells(table: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    """Every form in a nested table, with the keys that lead to it."""
    if isinstance(table, dict):
        for key, inner in table.items():
            yield from _cells(inner, (*path, key))
    else:
        yield from ((path, form) for form in table if form)


def _nominal(lemma: str, listed: Listed) -> Tagged:
    forms = {form for _, form in _cells(_generated(Noun, lemma))}
    adjective = list(_cells(_generated(Adjective, lemma)))
    # Any noun in -ος can be run through an adjective's endings; a real one has a feminine.
    feminine = {form for path, form in adjective if path[0] == "adj" and "fem" in path}
    if sum(form in word_list for form in feminine) >= max(len(feminine) - 1, 1) and not any(
        lemmatize(form, "el").endswith(VERB_ENDINGS) for form in feminine if "μέν" not in form
    ):
        forms |= {form for path, form in adjective if "adv" not in path[0]}
    tagged: Tagged = {}
    for form in forms | set(listed.get(lemma, ())):
        owner = lemmatize(form, "el")
        is_verb = owner.endswith(VERB_ENDINGS) and owner != lemma and not _PARTICIPLE.search(form)
        tagged[form] = {HOMOGRAPH} if is_verb else set()
    return tagged


def _verb(lemma: str, listed: Listed) -> Tagged:
    spellings = {lemma, f"{lemma[:-1]}άω"} if lemma.endswith("ώ") else {lemma}
    readings = defaultdict(list)
    for path, form in _cells(_generated(Verb, lemma)):
        readings[form].append(_tags_at(path, form))
        if path == ("present", "passive", "ind", "sg", "pri"):
            spellings.add(form)
    # A form has only the tags of all its readings: κόβετε is an imperative, but not only that.
    forms = {form: set.intersection(*tags) or tags[0] for form, tags in readings.items()}
    for form in {form for spelling in spellings for form in listed.get(spelling, ())} - set(forms):
        forms[form] = _tags_by_ending(form)
    if not any(PARTICIPLE not in tags and form != lemma for form, tags in forms.items()):
        return {}
    for form, tags in sorted(forms.items()):
        for variant, more in variants(form, tags):
            # A rare variant must not take over a word that the dictionary knows as another.
            if HOMOGRAPH in more or lemmatize(variant, "el") in (variant, lemma):
                forms.setdefault(variant, tags | more)
    own = {contracted(spelling) for spelling in spellings}
    for form, tags in forms.items():
        tags |= _doubts(form, tags, own, forms)
        if lemma.endswith("αι"):
            tags.discard(PASSIVE)
    return forms


def _tags_at(path: tuple[str, ...], form: str) -> set[str]:
    tags = {PASSIVE} if any(key.startswith("pass") for key in path) else set()
    if path[0].endswith("participle"):
        learned = path[0] not in ("act_pres_participle", "passive_perfect_participle")
        vocative = form.endswith("ε")
        return tags | {PARTICIPLE} | ({HOMOGRAPH} if learned or vocative else set())
    if "imp" in path:
        return tags | {FINITE, IMPERATIVE}
    return tags | ({FINITE, DEPENDENT} if path[0] == "conjunctive" else {FINITE})


def _tags_by_ending(form: str) -> set[str]:
    if _PARTICIPLE.search(form):
        return {PARTICIPLE, PASSIVE}
    if form.endswith(("οντας", "ώντας")):
        return {PARTICIPLE}
    if re.search(r"[σξψ](ω|εις?|ουμε|ετε|ουνε?)$", form):
        return {FINITE, DEPENDENT}
    return {FINITE, PASSIVE} if _PASSIVE.search(form) else {FINITE}


def _doubts(form: str, tags: set[str], own: set[str], forms: Tagged) -> set[str]:
    """The tags that say what else a verb's form can be."""
    owner = lemmatize(form, "el") if form in dictionary("el") else None
    other_verb = bool(owner and owner not in own and owner.endswith(VERB_ENDINGS))
    other_word = bool(owner and not owner.endswith(VERB_ENDINGS + _IMPERSONAL_ENDINGS))
    doubts = {SHARED} if other_verb else set()
    if PARTICIPLE in tags:
        if HOMOGRAPH in tags:
            return doubts | {UNLIKELY}
        return doubts
    if tags >= {IMPERATIVE, PASSIVE} and form.endswith("ου") and (other_word or "σου" not in form):
        return doubts | ({UNLIKELY} if form[-3] not in "ξψ" or other_word else set())
    if other_word or (_NOUN_LIKE.search(form) and tags & {DEPENDENT, IMPERATIVE}):
        doubts.add(HOMOGRAPH)
    return doubts
