"""A trial search of the local texts, which stops as soon as every target has shown itself."""

from collections.abc import Iterator, Mapping
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from metaphorlab.corpus.chunks import Sentences, tokenize_paragraphs
from metaphorlab.corpus.reading import Reader
from metaphorlab.corpus.sharding import Piece
from metaphorlab.corpus.sources import CorpusSurvey
from metaphorlab.progress import progress
from metaphorlab.text.forms import Forms, canonical_lemma, forms_of_targets
from metaphorlab.text.lemmas import dictionary
from metaphorlab.text.matching import TargetMatcher
from metaphorlab.text.target_doubts import described, doubt_about, is_unknown, known_share

BATCH_CHARACTERS = 500_000
USUAL_WORDS = 2_000_000
MOST_WORDS = 50_000_000
"""It reads on this far only while the search would be refused."""
# Texts of the language's own, old ones too, are above 0.5.
FOREIGN_SHARE = 0.3


def try_targets(
    targets: list[str], added: Mapping[str, list[str]], language: str, texts: CorpusSurvey
) -> dict[str, Any]:
    """The fields of a `TargetCheck`."""
    forms = forms_of_targets(targets, added, language)
    matcher, missing = TargetMatcher(language, forms), set(forms)
    unknown = {name for name in forms if forms[name] and is_unknown(name, language)}
    words, is_foreign, is_whole = 0, False, not texts.urls
    for sentences in progress(_batches(texts, language), "Batches of text searched"):
        if not words and dictionary(language):
            distinct = sentences.tokens.values.dictionary.to_pylist()
            is_foreign = known_share(distinct, language) < FOREIGN_SHARE
        words += len(sentences.tokens.values)
        _strike_found(missing, sentences, matcher)
        is_at_stake = len(missing) == len(forms) or len(missing & unknown) > len(forms) / 2
        if not missing or words > (MOST_WORDS if is_at_stake and not is_foreign else USUAL_WORDS):
            is_whole = False
            break
    missing = missing if words else set()
    return {
        "names": {typed: canonical_lemma(typed, language) or typed for typed in targets},
        "descriptions": {
            name: described(name, forms[name], language) for name in forms if forms[name]
        },
        "doubts": _doubts(forms, missing, is_whole, language),
        "missing": sorted(missing),
        "unknown": sorted(unknown),
        "words": words,
        "is_whole": is_whole,
        "is_foreign": is_foreign,
    }


def _doubts(
    forms: dict[str, Forms], missing: set[str], is_whole: bool, language: str
) -> dict[str, str]:
    """A known word that the start of a large corpus lacks is just rare."""
    absent = {name for name in missing if forms[name] and (is_whole or is_unknown(name, language))}
    doubts = {
        name: doubt_about(name, forms[name], language, name in absent)
        for name in forms
        if forms[name]
    }
    return {name: doubt for name, doubt in doubts.items() if doubt}


def _batches(texts: CorpusSurvey, language: str) -> Iterator[Sentences]:
    reader, batch, size = Reader(language), [], 0
    for file in texts.files():
        for passage in reader.passages(Piece(file.path, file.column, encoding=file.encoding)):
            for text in passage.paragraphs or [sentence.text for sentence in passage.parsed]:
                batch.append(text.encode(errors="replace"))
                size += len(text)
                if size >= BATCH_CHARACTERS:
                    yield tokenize_paragraphs(pa.array(batch, pa.string()), language)
                    batch, size = [], 0
    if batch:
        yield tokenize_paragraphs(pa.array(batch, pa.string()), language)


def _strike_found(missing: set[str], sentences: Sentences, matcher: TargetMatcher) -> None:
    tokens = sentences.tokens.values
    lemmas = {
        number: wanted
        for number, word in enumerate(tokens.dictionary.to_pylist())
        if matcher.can_match(word) and (wanted := matcher.lemmas_of(word) & missing)
    }
    is_wanted = pc.is_in(tokens.indices, pa.array(lemmas, tokens.indices.type))
    rows = pc.list_parent_indices(sentences.tokens).filter(is_wanted)
    for row, number in zip(
        rows.to_pylist(), tokens.indices.filter(is_wanted).to_pylist(), strict=True
    ):
        if not missing.isdisjoint(lemmas[number]):
            missing -= {match.lemma for match in matcher.find(sentences.text[row].as_py())}
