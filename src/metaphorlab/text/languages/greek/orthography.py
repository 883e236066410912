"""One monotonic, lower-case spelling for each Greek word, however it was typed."""

import re
import unicodedata

from metaphorlab.text.languages.base import LETTER, Language, standard_form, word_pattern

_TITLES = "κκ κα κος κου δις δρ καθ αγ αφοι σεβ στρ"
_NAMES = (
    "αθ αλ αλεξ ανδρ αντ απ βασ γεωρ γρ δημ εμμ ευαγγ ηλ θεοδ ιω κων κωνστ μιχ νικ παν σπ στ χρ"
)
_REFERENCES = """
    βλ πβλ πρβλ πρβ σελ σσ σημ υποσ κεφ τομ τευχ τχ εκδ επιμ μτφ μτφρ αρ αριθ αριθμ αρθ αρθρ παρ
    ιδ βιβλ μετ μετφρ εδ εικ πιν σχ στιχ οπ ενθ περ εφ εφημ φεκ
"""
_OTHERS = "δηλ λεωφ οδ πλ τηλ υπ γεν αρχ ελλ λατ αγγλ γαλλ γερμ ιταλ ιαν φεβρ απρ αυγ σεπτ οκτ δεκ"

ABBREVIATIONS = frozenset(f"{_TITLES} {_NAMES} {_REFERENCES} {_OTHERS}".split())
VOWELS = "αεηιουωϊϋ"
ACCENTED = "άέήίόύώΐΰ"
SYLLABLE = f"[αεου][ιί]|[αεηο][υύ]|[{VOWELS}{ACCENTED}]"
# Two vowels, said as one syllable and so written with no accent.
GLIDES = frozenset(
    """για γεια μια μιας μιαν δυο πια πιο ποιος ποια ποιο ποιον ποιαν ποιου ποιας ποιοι ποιες ποιων
    ποιους γιος γιο γιον γιου γιε γιοι γιων γιους πιω πιεις πιει πιουν πιες""".split()  # noqa: SIM905
)
# The accent tells these from η, που and πως.
_ACCENTED_MONOSYLLABLES = ("ή", "πού", "πώς")

_ACUTE, _GRAVE = "\u0301", "\u0300"
_LOOSE_ACCENTS = "\u0384\xb4\u1ffd\u1fcd\u1fce\u1fcf\u1fdd\u1fde\u1fdf"
_APOSTROPHES = "'’‘\u02bc\u1fbd\u1fbf\u0384\xb4\u1ffd`\u0313\u0343"
# No consonant but ρ takes a breathing, so after the others that mark is an apostrophe.
_LETTERS = word_pattern(r"(?!(?<=[βγδζθκλμνξπσςτφχψΒΓΔΖΘΚΛΜΝΞΠΣΤΦΧΨ])[\u0313\u0343])\p{M}")
_INCREMENT = "\u2206"  # Text from PDFs has it for Δ.
# ISO 8859-7 that was taken for Windows-1253 has ¶ for Ά, and Ά for an apostrophe.
_MISREAD_ALPHA = "¶(?=[α-ω]|[Α-Ω]{2})"
_WORD = (
    # The commonest case comes first, only to save time.
    " ?([ά-ώ]++(?= )|"
    rf"(?:[{_LOOSE_ACCENTS}](?=[ΑΕΗΙΟΥΩAEHIOY]))?"
    rf"(?:[οόΟΌoO\u1f79\u1f45\u1f4d]\p{{M}}*,[τΤ][ιΙ](?!{LETTER}|\p{{M}})"
    rf"|(?:{_INCREMENT}(?=\p{{Greek}})|{_MISREAD_ALPHA})?{_LETTERS}(?:{_INCREMENT}{_LETTERS})*))"
    rf"([{_APOSTROPHES}]?)"
)

_SYMBOLS = str.maketrans({_INCREMENT: "Δ", "¶": "Ά", "ϲ": "σ"})
_LATIN_TWINS, _GREEK_TWINS = "ABEZHIKMNOPTYXaikopuvx", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧαικορυνχ"
_TO_GREEK = str.maketrans(_LATIN_TWINS, _GREEK_TWINS)
_TO_LATIN = str.maketrans(_GREEK_TWINS, _LATIN_TWINS)
_GREEK, _GREEK_LOWER = re.compile("[Α-ω]"), re.compile("[α-ω]")
_LATIN, _LATIN_LOWER = re.compile("[A-Za-z]"), re.compile("[a-z]")
_ANY_ACCENT = re.compile("[\u0300\u0301\u0302\u0303\u0342]")
# Breathings, the iota subscript and length marks: all but accents and the diaeresis.
_OTHER_MARKS = re.compile("[\u0304-\u0307\u0309-\u0341\u0343-\u036f]")
_SYLLABLE = re.compile(SYLLABLE)
_NO_ACCENTS = str.maketrans(ACCENTED, VOWELS)


def without_accent(word: str) -> str:
    return word.translate(_NO_ACCENTS)


def normalise(word: str, apostrophe: str = "") -> str:
    """The token for a word. Before an apostrophe it may have lost its last syllable."""
    loose_accent = word[0] in _LOOSE_ACCENTS
    word = standard_form(word[loose_accent:].translate(_SYMBOLS))
    if word.endswith("Ά") and word[-2:-1].islower():
        word, apostrophe = word[:-1], "’"
    letters = _one_alphabet(unicodedata.normalize("NFD", word))
    if not _GREEK.search(letters):
        return unicodedata.normalize("NFC", letters.lower())
    letters = _OTHER_MARKS.sub("", letters.lower())
    if len(letters) > 1 and letters[-1] == "σ" and not apostrophe:
        letters = letters[:-1] + "ς"
    # A second accent is only lent by the clitic that follows.
    before, *after = _ANY_ACCENT.split(letters)
    if not after and loose_accent:
        before, after = letters[0], [letters[1:]]
    bare = unicodedata.normalize("NFC", before + "".join(after))
    if not after:
        return bare
    # The diaeresis must come first to compose with the accent.
    marked = f"{before}{_ACUTE}{''.join(after)}".replace("\u0301\u0308", "\u0308\u0301")
    accented = unicodedata.normalize("NFC", marked)
    if accented in _ACCENTED_MONOSYLLABLES:
        return bare if _GRAVE in letters and accented != "ή" else accented
    if bare in GLIDES:
        # μιά is μια, but μία has two syllables.
        return bare if _SYLLABLE.findall(accented)[-1][-1] in ACCENTED else accented
    elided = apostrophe and bare[-1] not in VOWELS + "ς"
    return accented if elided or len(_SYLLABLE.findall(accented)) > 1 else bare


def _one_alphabet(letters: str) -> str:
    """Replace letters typed on the other keyboard, if that leaves a word in one alphabet."""
    if not (_LATIN.search(letters) and _GREEK.search(letters)):
        return letters
    greek, latin = letters.translate(_TO_GREEK), letters.translate(_TO_LATIN)
    can_be_latin = not _GREEK.search(latin)
    looks_latin = len(_LATIN_LOWER.findall(letters)) > 1 and not _GREEK_LOWER.search(letters)
    if not _LATIN.search(greek) and not (can_be_latin and looks_latin):
        return greek
    return latin if can_be_latin else letters


# Words with no accent, and words with one accent and a consonant between two vowels.
_CONSONANT, _BARE = "[βγδζθκλμνξπρστφχψ]", "[α-ωϊϋ]"
_NO_SIGMA_LAST = f"(?:{_BARE}*[α-ςτ-ωϊϋ])"
_PLAIN = (
    f"[a-z]+|{_NO_SIGMA_LAST}"
    f"|{_BARE}*[{ACCENTED}]{_BARE}*{_CONSONANT}[{VOWELS}]{_NO_SIGMA_LAST}?"
    f"|{_BARE}*[{VOWELS}]{_CONSONANT}{_BARE}*[{ACCENTED}]{_NO_SIGMA_LAST}?"
)

GREEK = Language(
    word=_WORD,
    normalise=normalise,
    from_capitals=without_accent,
    plain=_PLAIN,
    terminals=Language().terminals + ";\u037e",
    abbreviations=ABBREVIATIONS | Language().abbreviations,
)
