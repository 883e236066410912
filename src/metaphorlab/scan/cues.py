"""The small words by which a sketch tells nouns, and finds the end of a clause."""

from functools import cache
from typing import NamedTuple

from metaphorlab.text.content_words import is_content
from metaphorlab.text.grammars import grammar_of
from metaphorlab.text.languages.grammar import words


class Cues(NamedTuple):
    """All are empty for a language that we know nothing of."""

    articles: frozenset[str] = frozenset()
    """A noun phrase follows."""
    article_pronouns: frozenset[str] = frozenset()
    """Articles before a noun, and pronouns before a verb."""
    nominatives: frozenset[str] = frozenset()
    """The articles that show a noun's citation form."""
    before_verbs: frozenset[str] = frozenset()
    """Only where a lemma's ending does not show that it is a verb."""
    linkers: frozenset[str] = frozenset()
    """They may begin another clause."""
    genitives: frozenset[str] = frozenset()
    """They tie a noun to the one before it."""
    slight: frozenset[str] = frozenset()
    """Words and lemmas that are no partners, though `is_content` takes them for content words."""


def _cues(**listed: str) -> Cues:
    return Cues(**{name: words(each) for name, each in listed.items()})


_OWN = {
    "el": _cues(
        articles="αι μία μίαν μιαν ενός μιας",
        article_pronouns="το τα τη την τον τις τας τες",
        nominatives="ο η το",
        linkers="""και κι κ ή ούτε μήτε είτε αλλά αλλ μα όμως ενώ που όπου οπού ότι πως να ν ας ίνα
        όταν αν εάν άμα αφού μόλις καθώς γιατί διότι επειδή ώστε όπως σαν ως ωσάν πριν ώσπου όσο
        οποίος οποία οποίο οποίον οποίαν οποίοι οποίες οποίαι οποίας οποίου οποίων οποίους όστις
        ήτις όποιος""",
        genitives="του της των ενός μιας",
        slight="""ίδιος δικός ιδικός πρώτος δεύτερος τρίτος πολύς λίγος ολίγος μπορώ τέλος αρχή φορά
        στιγμή πας""",
    ),
    "es": _cues(
        linkers="""quien quienes cual cuales cuyo cuya cuyos cuyas mientras aunque pues sino según
        apenas ó é u cuanto""",
        genitives="de del",
        slight="""primero segundo último vez fin cabo través don doña embargo medio poder deber""",
    ),
    "en": _cues(
        articles="of with from in",  # Mass nouns and plurals often have no other.
        before_verbs="to he she they we i will would could can not had been",
        linkers="that if as than where whose whom although though until since so nor whereas",
        genitives="of",
        slight="""same first second third last latter former lot""",
    ),
    "de": _cues(linkers="dass daß weil wenn ob während nachdem bevor", genitives="des eines"),
    "fr": _cues(linkers="qui dont où lorsque puis car ni", genitives="de du d"),
    "it": _cues(genitives="di del dello della dell dei degli delle"),
    "pt": _cues(genitives="de do da dos das"),
    "ca": _cues(genitives="de d del dels"),
    "nl": _cues(genitives="van"),
}


@cache
def cues_of(language: str) -> Cues:
    """Our own, with those that the language's grammar has."""
    grammar, own = grammar_of(language), _OWN.get(language, Cues())
    return own._replace(
        articles=own.articles | (grammar.determiners - grammar.clitics),
        article_pronouns=own.article_pronouns | (grammar.determiners & grammar.clitics),
        linkers=own.linkers | grammar.conjunctions,
    )


def is_slight(word: str, language: str) -> bool:
    return word in _slight_words(language) or not is_content(word, language)


@cache
def _slight_words(language: str) -> frozenset[str]:
    return frozenset().union(*cues_of(language))
