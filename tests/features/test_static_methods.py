import json

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors

from metaphorlab.embeddings.word2vec_format import write_vectors
from metaphorlab.errors import UserError
from metaphorlab.features import lexicon_writing, static
from metaphorlab.features.kinds import Kinds
from metaphorlab.features.lexicon import Lexicon, unit
from metaphorlab.features.lexicon_writing import write_lexicon
from metaphorlab.features.phrase_vectors import check_corpus_language
from metaphorlab.features.uses import Use
from metaphorlab.features.words import CentredLexicon, EmbeddedWords, Words
from metaphorlab.phrases.phrase import Phrase
from metaphorlab.phrases.storing import further_columns, write_phrases

WORDS = ["το", "νόμος", "νομός", "κόβει", "έκοψε", "ψωμί", "μισθός"]
MATRIX = np.random.default_rng(0).normal(size=(len(WORDS), 5)).astype("f4")
CENTRED = dict(zip(WORDS, unit(unit(MATRIX) - unit(MATRIX).mean(axis=0)), strict=True))


def lexicon(folder, on_lemmas=False, **aids):
    write_vectors(folder / "v.bin", WORDS, MATRIX)
    (folder / "v.json").write_text(json.dumps({}))
    write_lexicon(folder / "v.bin", folder / "lexicon", "el", on_lemmas, **aids)
    return Lexicon(folder / "lexicon")


def embed(folder, *uses):
    embedding = CentredLexicon(lexicon(folder), {"κόβω": ["κόβει", "έκοψε"]}.get)
    return EmbeddedWords(Words(uses, "el"), embedding)


def test_the_papers_mean_is_gensims(tmp_path):
    embedded = embed(tmp_path, Use("Έκοψε το ΨΩΜΙ, το φρέσκο.", object="μισθός"), Use("τίποτα"))
    vectors = KeyedVectors.load_word2vec_format(tmp_path / "v.bin", binary=True)
    oracle = vectors.get_mean_vector(["έκοψε", "το", "ψωμί", "το", "φρέσκο"], pre_normalize=False)
    assert static.mean(embedded)["mean"] == pytest.approx(np.array([oracle, [0] * 5]), abs=1e-6)
    assert embedded.known.tolist() == [4, 0]


def test_the_target_is_kept_apart_from_its_context(tmp_path):
    use = Use("νόμος κόβει ψωμί", "κόβω", 6, 11)
    blocks = static.target_context(
        embed(tmp_path, use, use._replace(sentence="      κόβει", object="μισθός"))
    )
    assert blocks["sides"][0] == pytest.approx(np.r_[CENTRED["νόμος"], CENTRED["ψωμί"]], abs=1e-5)
    assert blocks["context"][1] == pytest.approx(CENTRED["μισθός"], abs=1e-5)
    lemma = unit(CENTRED["κόβει"] / 4**0.5 + CENTRED["έκοψε"] / 5**0.5)
    assert blocks["target"][0] == pytest.approx(unit(lemma + CENTRED["κόβει"]), abs=1e-5)


def test_capitals_and_inflected_forms_find_their_vector(tmp_path):
    pd.DataFrame({"word": ["νομος"], "accented": ["νομός"]}).to_parquet(tmp_path / "accents")
    pd.DataFrame({"word": ["ψωμάκια"], "lemma": ["ψωμί"]}).to_parquet(tmp_path / "lemmas")
    found = lexicon(tmp_path, True, accents=tmp_path / "accents", lemmas=tmp_path / "lemmas")
    assert found.rows(["νομος", "νόμος", "μισθος", "ψωμάκια", "μισθούς", "ξένο"]).tolist() == [
        2,
        1,
        6,
        5,
        6,
        -1,
    ]


def test_a_compact_lexicon_keeps_the_cosines_in_a_fraction_of_the_room(tmp_path, monkeypatch):
    monkeypatch.setattr(lexicon_writing, "COMPACT_BYTES", 1)
    monkeypatch.setattr(lexicon_writing, "ROWS_AT_ONCE", 300)
    random, words = np.random.default_rng(1), [f"w{number}" for number in range(1000)]
    matrix = (random.normal(size=(1000, 100)) @ random.normal(size=(100, 400))).astype("f4")
    matrix *= random.lognormal(0, 2, (1000, 1))
    write_vectors(tmp_path / "v.bin", words, matrix)
    (tmp_path / "v.json").write_text('{"min_n": 2, "max_n": 3}')
    np.save(tmp_path / "pieces.npy", matrix[:50])
    found = []
    for compact in (False, True):
        folder = tmp_path / str(compact)
        given = {"subwords": tmp_path / "pieces.npy", "compact": compact}
        write_lexicon(tmp_path / "v.bin", folder, "en", False, **given)
        (made := Lexicon(folder)).check()
        asked = [*words, "unseen"]
        vectors = unit(made.vectors(asked, made.rows(asked)))
        found.append(vectors @ vectors.T)
    assert np.abs(found[1] - found[0]).max() < 0.01
    assert (folder / "vectors.npy").stat().st_size < matrix.nbytes / 12


def test_the_kinds_of_the_nouns_beside_a_word_are_told_from_their_vectors(tmp_path):
    embedding = CentredLexicon(lexicon(tmp_path), lambda lemma: ())
    nouns, verbs = [["ψωμί", "άγνωστο"], ["νόμος"], ["άλλο"]], [["κόβει"]]
    kinds = Kinds.fitted(nouns, verbs, embedding)
    uses = [Use(f"έκοψε {it}", None, 0, 5) for it in ("ψωμί", "νόμος", "κόβει ψωμί", "ξένο")]
    of_nouns = kinds.features(EmbeddedWords(Words(uses, "el"), embedding))[:, -12:-8]
    assert of_nouns[:3].argmax(axis=1).tolist() == [0, 1, 0]
    assert of_nouns.sum(axis=1) == pytest.approx([1, 1, 1, 0], abs=1e-5)


def test_a_corpus_in_another_language_is_refused_with_its_share(tmp_path):
    # A user's own columns must not be taken for a hit's.
    further = {"tokens": "email", "token_index": "0"}
    phrase = Phrase("έκοψε το ψωμί με email", "mine.tsv", 2, "literal", other=further)
    write_phrases(tmp_path / "phrases", [phrase], [], further_columns([phrase]))
    pd.DataFrame({"word": ["the", "email"]}).to_parquet(tmp_path / "words")
    with pytest.raises(UserError, match="knows only 20% of the words"):
        check_corpus_language(tmp_path / "phrases", tmp_path / "words", tmp_path / "out", "el")
