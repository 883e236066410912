"""Telling a Greek verb from a noun of the same spelling, by the words before it."""

from collections.abc import Sequence

from metaphorlab.text.form_tags import DEPENDENT, FINITE, HOMOGRAPH, IMPERATIVE, PARTICIPLE

_NO_ACCENTS = str.maketrans("άέήίόύώΐΰ", "αεηιουωϊϋ")


def without_accent(word: str) -> str:
    return word.translate(_NO_ACCENTS)


def _words(listed: str) -> frozenset[str]:
    """The words as written and as they come out of capitals."""
    return frozenset(listed.split()) | frozenset(without_accent(listed).split())


_CLITICS = _words("με σε τον την τη το μας σας τους τις τες τα μου σου του της μ σ τ")
_PARTICLES = _words("να νά θα θά ας μη μην δεν δε ν θ")
_BEFORE_DEPENDENT = _PARTICLES | _words(
    "αν άν εάν όταν άμα μόλις πριν προτού αφού ίσως μήπως μπας ώσπου ωσότου ότου ίνα όπως όπου ό,τι"
    " όσο όσα όποιος όποια όποιο όποιον όποτε σαν έχω έχεις έχει έχουμε έχετε έχουν έχουνε είχα"
    " είχες είχε είχεν είχαμε είχατε είχαν είχανε έχοντας θέλει ήθελε ήθελεν"
)
_ARTICLES = _words("ο οι των στο στον στη στην στα στις στους στου στης ενός μιας ένας")
_BEFORE_NOUN = (
    _ARTICLES
    | _words("η ένα έναν μια μία κάθε από απ για προς χωρίς κατά παρά εις εν εκ επί υπό διά περί")
    | _words("αι τας τη τας")
)
# Clitic pronouns are spelt like articles, but an article agrees with its noun's ending.
_AGREEING = {
    "α": _words("τα τη την με σε"),
    "ες": _words("τις"),
    "εις": _words("τις τους"),
    "ας": _words("της τους"),
    "ου": _words("του"),
    "ον": _words("το τον"),
}


def fits(word: str, tags: frozenset[str], before: Sequence[str]) -> bool:
    """Whether a form is its lemma's, given the words before it in its clause, nearest first."""
    previous = before[0] if before else ""
    if FINITE in tags and previous in _ARTICLES:
        return False
    if HOMOGRAPH not in tags:
        return True
    governor = next((each for each in before if each not in _CLITICS), "")
    if not tags & {FINITE, PARTICIPLE}:
        return governor not in _PARTICLES or previous in _CLITICS
    if DEPENDENT in tags:
        return governor in _BEFORE_DEPENDENT
    if IMPERATIVE in tags:
        return previous in ("", "και", "κι")
    if governor in _PARTICLES:
        return True
    plain = without_accent(word)
    return previous not in _BEFORE_NOUN and not any(
        previous in articles for ending, articles in _AGREEING.items() if plain.endswith(ending)
    )
