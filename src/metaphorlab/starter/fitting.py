"""Fitting networks to the starter in one of a study's embeddings, and judging phrases with them."""

import json
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from metaphorlab.atomic import atomic, write_json
from metaphorlab.detector.blending import log_odds
from metaphorlab.detector.detector import BATCH, SHIPPED
from metaphorlab.detector.kernels import slabs
from metaphorlab.detector.members import STARTER, NetworkMember
from metaphorlab.detector.network import NETWORKS, fit_by_parts
from metaphorlab.embeddings.encoder import EncoderModel
from metaphorlab.features.batch import Batch, Source
from metaphorlab.features.kinds import Kinds
from metaphorlab.features.lexicon import unit
from metaphorlab.features.methods import word_features
from metaphorlab.features.phrase_vectors import (
    encoder_in,
    encodings,
    encodings_folder,
    read_uses,
    static_embedding,
)
from metaphorlab.features.uses import Use
from metaphorlab.features.words import CentredLexicon
from metaphorlab.starter.reading import (
    Word,
    kinds_in,
    languages,
    pairs_in,
    sentences_in,
    words_of,
    worth_learning,
)
from metaphorlab.text.copies import sentence_key

# XLM-R needs about 0.3 for Greek, and an English model 1.1.
MOST_PIECES_PER_LETTER = 0.7
PROBE = ("The news sowed panic. Η είδηση έσπειρε τον πανικό.", 9, 14)
"""Its vector tells the shipped head's encoder under any name, and at any precision."""
SAME_ENCODER = 0.98


class Fitted(NamedTuple):
    description: dict[str, Any]
    member: NetworkMember
    held_out: np.ndarray
    """Each word's score from the network that never saw its sentence."""


def left_out_by(sentences: Iterable[str]) -> np.ndarray:
    """The network that never sees each sentence, however it is cased, accented or punctuated."""
    listed = list(sentences)
    numbers = {each: int(sentence_key(each), 16) % NETWORKS for each in set(listed)}
    return np.array([numbers[each] for each in listed])


def features_of(uses: Sequence[Use], source: Source, kinds: Kinds | None) -> np.ndarray:
    # The words come with their tokens, so no language is needed.
    batches = (
        Batch(uses[start : start + BATCH], "", {STARTER: source})
        for start in range(0, len(uses), BATCH)
    )
    return np.concatenate([word_features(batch.embedded(STARTER), kinds) for batch in batches])


def _word_knowledge(
    language: str, embedding: CentredLexicon
) -> tuple[Kinds, list[tuple[Use, int]]]:
    """What word vectors lack beside an encoder: the kinds of words, and which go together."""
    nouns, others = (kinds_in(language, name) for name in ("nouns", "verbs-and-adjectives"))
    rows = embedding.lexicon.rows
    pairs = [it for it in pairs_in(language) if rows(it[0].tokens or ()).min() >= 0]
    return Kinds.fitted(nouns, others, embedding), pairs


def fit(words: Sequence[Word], embedding: str, source: Source) -> Fitted:
    from sklearn.metrics import f1_score, roc_auc_score

    kinds, pairs = (
        _word_knowledge(words[0].source.language, source)
        if isinstance(source, CentredLexicon)
        else (None, [])
    )
    uses, answers = zip(*((word.use, word.label) for word in words), *pairs, strict=True)
    outside, labels = left_out_by(use.sentence for use in uses), np.array(answers)
    features = features_of(uses, source, kinds)
    networks, held_out = fit_by_parts(features, labels, outside, is_encoder=kinds is None)
    labels, held_out = labels[: len(words)], held_out[: len(words)]
    # Halfway from 0.5, the best threshold for accuracy, to the best for F1, which is half of F1.
    threshold = (0.5 + float(f1_score(labels, held_out > 0)) / 2) / 2
    networks = networks._replace(output_bias=networks.output_bias - log_odds(threshold))
    held_out -= log_odds(threshold)
    description = {
        "kind": STARTER,
        "embedding": embedding,
        "encoder": None,
        "threshold": threshold,
        "languages": sorted({word.source.language for word in words}),
        "sentences": len({word.source for word in words}),
        "held_out_f1": f1_score(labels, held_out > 0),
        "held_out_auc": roc_auc_score(labels, held_out),
    }
    return Fitted(description, NetworkMember(embedding, networks, kinds), held_out)


def words_to_learn(wanted: Iterable[str]) -> list[Word]:
    return worth_learning(list(words_of(sentences_in(wanted))))


def write_starter(
    lexicon: str | None,
    receipt: str | None,
    description: str,
    arrays: str,
    embedding: str,
    language: str,
) -> None:
    """From a static embedding's `lexicon`, or an encoder's `receipt`. It sees no user's label."""
    if lexicon:
        facts, member, _ = fit(words_to_learn([language]), embedding, static_embedding(lexicon))
    else:
        encoder = encoder_in(str(receipt))
        facts, member = _for_encoder(embedding, **encoder)
        facts |= {"embedding": embedding, "encoder": encoder}
    write_member(facts, member, description, arrays)


def write_member(
    facts: dict[str, Any], member: NetworkMember, description: str | Path, arrays: str | Path
) -> None:
    with atomic(arrays) as partial_arrays:
        member.save(partial_arrays)
    write_json(description, facts)


def _for_encoder(embedding: str, name: str, revision: str) -> tuple[dict[str, Any], NetworkMember]:
    (shipped,) = json.loads((SHIPPED / "detector.json").read_bytes())["members"]
    del shipped["weight"]
    if revision != shipped["encoder"]["revision"]:
        model = EncoderModel(name, revision)
        found, expected = model.encode([PROBE])[0], np.load(SHIPPED / "probe.npy")
        if found.shape != expected.shape or own_part(found) @ own_part(expected) < SAME_ENCODER:
            return fit(words_to_learn(readable_languages(model)), embedding, model.encode)[:2]
    return shipped, NetworkMember.load(shipped, SHIPPED / "members" / "0.npz")


def own_part(encoded: np.ndarray) -> np.ndarray:
    """The target's vector less the sentence's, as all of an encoder's vectors are much alike."""
    return unit(encoded[0] - encoded[1])


def readable_languages(model: EncoderModel) -> list[str]:
    """Those of the starter's that the encoder reads well; failing that, its best."""
    costs = {
        language: model.pieces_per_letter([it.sentence for it in sentences_in([language])[::10]])
        for language in languages()
    }
    return [it for it in costs if costs[it] <= max(MOST_PIECES_PER_LETTER, min(costs.values()))]


def write_starter_scores(
    phrases: str,
    description: str,
    lexicon: str | None,
    vectors: str,
    output: str,
    language: str,
    forms: str | None = None,
    windows: bool = False,
) -> None:
    """A phrase that is in the starter is judged by the one network that never saw it."""
    facts = json.loads(Path(description).read_bytes())
    member = NetworkMember.load(facts, Path(description).with_suffix(".npz"))
    source: Source = (
        static_embedding(lexicon, forms)
        if lexicon
        else partial(encodings, facts["encoder"], encodings_folder(vectors), windows)
    )
    uses = read_uses(phrases)[1]
    batches = (
        Batch(uses[start : start + BATCH], language, {facts["embedding"]: source})
        for start in range(0, len(uses), BATCH)
    )
    scores = np.concatenate(
        [member.by_network(batch, rows) for batch in batches for rows in slabs(len(batch.uses))]
    )
    learnt = {sentence_key(each.sentence) for each in sentences_in(facts["languages"])}
    honest = np.where(
        [sentence_key(use.sentence) in learnt for use in uses],
        scores[np.arange(len(uses)), left_out_by(use.sentence for use in uses)],
        scores.mean(axis=1),
    )
    with atomic(output) as partial_output:
        pq.write_table(pa.table({"score": honest}), partial_output)
