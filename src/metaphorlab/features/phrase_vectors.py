"""Giving the labelled phrases their vectors, from a static embedding or an encoder."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from metaphorlab.atomic import write_text
from metaphorlab.embeddings.encoder import Span
from metaphorlab.embeddings.encoder_cache import cached_encodings
from metaphorlab.embeddings.word2vec_format import read_some_vectors
from metaphorlab.errors import UserError
from metaphorlab.features.contextual import spans_of, windows_of
from metaphorlab.features.lexicon import Lexicon, load_array
from metaphorlab.features.methods import PAPER, Method, applicable
from metaphorlab.features.storing import PhraseVectors, write_phrase_vectors
from metaphorlab.features.uses import Use, uses_in
from metaphorlab.features.words import CentredLexicon, EmbeddedWords, Words
from metaphorlab.phrases.storing import SCHEMA

# Of the phrases' words. Even a tiny corpus in the right language knows more.
LEAST_KNOWN_SHARE = 0.25


def read_uses(path: str | Path) -> tuple[pa.Table, list[Use]]:
    table = pq.ParquetFile(path).read()
    # Without the users' further columns, which may have any name.
    return table, uses_in(table.select(SCHEMA.names))


def _methods(wanted: Sequence[str], table: pa.Table, is_encoder: bool) -> dict[str, Method]:
    scored = table.filter(table["scored"])
    has_targets = scored["target"].null_count < len(scored)
    # Networks need each word's place.
    placed = len(scored) - scored["target_start"].null_count
    return applicable(wanted, is_encoder, has_targets, placed)


def require_known_words(known: float, words: float, source: str) -> None:
    if known < LEAST_KNOWN_SHARE * words or not words:
        raise UserError(
            f"{source} knows only {known / max(words, 1):.0%} of the words in the phrases. Check "
            "that it and the phrases are both in the config's `language`."
        )


def check_corpus_language(
    phrases: str | Path, vocabulary: str | Path, shared: str | Path, language: str
) -> None:
    """Refuse a corpus that could not give the phrases' words their vectors."""
    words = Words(read_uses(phrases)[1], language)
    corpus = pq.ParquetFile(vocabulary).read(["word"])["word"].to_pylist()
    common = set(words.distinct).intersection(corpus)
    known = np.array([word in common for word in words.distinct], bool)[words.ids]
    require_known_words(known.sum(), len(known), "the corpus")
    write_text(shared, json.dumps({"words": len(known), "in_corpus": int(known.sum())}))


def static_embedding(lexicon: str | Path, forms: str | Path | None = None) -> CentredLexicon:
    by_lemma = json.loads(Path(forms).read_bytes()) if forms else {}
    return CentredLexicon(Lexicon(lexicon), lambda lemma: by_lemma.get(lemma, ()))


def write_static_vectors(
    phrases: str | Path,
    forms: str | Path,
    lexicon: str | Path,
    vectors: str | Path,
    output: str | Path,
    language: str,
    methods: Sequence[str],
    subwords: Path | None = None,
) -> None:
    """The paper's method has the `vectors` as they were trained; the others, the lexicon's."""
    table, uses = read_uses(phrases)
    words = Words(uses, language)
    embedding = static_embedding(lexicon, forms)
    embedded = EmbeddedWords(words, embedding)
    counts = words.totals(words.in_sentence)
    require_known_words(embedded.known.sum(), counts.sum(), f"the embedding {Path(lexicon).name}")
    facts = {
        "row": table["row"],
        "id": table["id"],
        "words": counts.astype(np.int32),
        "coverage": embedded.known / np.maximum(counts, 1),
    }
    whole = embedding.lexicon.as_trained(
        words.keys, partial(read_some_vectors, vectors), load_array(subwords) if subwords else None
    )
    as_trained = EmbeddedWords(words, CentredLexicon(whole, lambda lemma: ()))
    blocks = {
        name: method.blocks(as_trained if name == PAPER else embedded)
        for name, method in _methods(methods, table, is_encoder=False).items()
    }
    write_phrase_vectors(output, facts, PhraseVectors(blocks, None))


def encoder_in(receipt: str | Path) -> dict[str, str]:
    fetched = json.loads(Path(receipt).read_bytes())[0]
    return {"name": fetched["name"], "revision": fetched["revision"]}


def encodings_folder(vectors: str | Path) -> Path:
    """The cache beside an encoder's phrase vectors. It is no output, so it stays."""
    return Path(vectors).parent / "encodings" / Path(vectors).stem


def encodings(
    encoder: dict[str, str], cache: Path, windows: bool, spans: Sequence[Span]
) -> np.ndarray:
    shown = windows_of(spans) if windows else spans
    return cached_encodings(encoder["name"], encoder["revision"], shown, cache)


def write_encoded_vectors(
    phrases: str | Path,
    output: str | Path,
    receipt: str | Path,
    methods: Sequence[str],
    windows: bool = False,
) -> None:
    table, uses = read_uses(phrases)
    encoder, cache = encoder_in(receipt), encodings_folder(output)
    vectors = encodings(encoder, cache, windows, spans_of(uses))
    chosen = _methods(methods, table, is_encoder=True)
    blocks = {key: method.blocks(vectors) for key, method in chosen.items()}
    # Word pieces spell any word.
    facts = {"row": table["row"], "id": table["id"], "coverage": np.ones(len(uses))}
    write_phrase_vectors(output, facts, PhraseVectors(blocks, encoder))
