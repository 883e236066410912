"""The languages that differ from the default, by ISO 639 code."""

from metaphorlab.text.english import ENGLISH
from metaphorlab.text.greek.orthography import GREEK
from metaphorlab.text.language import Language
from metaphorlab.text.turkish import TURKISH

LANGUAGES = {"el": GREEK, "en": ENGLISH, "tr": TURKISH, "az": TURKISH}
_DEFAULT = Language()


def rules_of(language: str) -> Language:
    return LANGUAGES.get(language, _DEFAULT)
