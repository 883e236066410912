from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenising import tokenized_sentences

from metaphorlab.corpus import tokenizing
from metaphorlab.corpus.chunks import tokenize_paragraphs
from metaphorlab.corpus.lemmas import write_lemmas
from metaphorlab.corpus.shards import sentence_batches
from metaphorlab.text.sentences import MAX_CHUNKS, split_sentences
from metaphorlab.text.tokens import tokenize
from studies import EXAMPLE

WORD_FILES = ["out/vocabulary.parquet", "out/accents.parquet"]
PARTS = [
    *"δρόμος ΔΡΟΜΟΣ Δρόμος ΣΕΛ σελ κ π.χ τήν γιά μία Ναι ό,τι ΄Ενας Kαλά ταΐζω 12".split(),  # noqa: SIM905
    *["Mr", "İz", "Iş", "KIRDI", "ß", "@a", "http://a", "&amp;", "\u0313"],
    *"αάΆ¶ςσΣΩ\u2126\u212aµ.....;!…,«»\"'’()-—\xa0\t\xad\u0301",
    *" " * 20,
]


def pairs(path):
    return dict(zip(*pq.ParquetFile(path).read().to_pydict().values(), strict=True))


@settings(derandomize=True, max_examples=120, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from(PARTS), max_size=40).map("".join), max_size=5),
    st.sampled_from(["el", "el", "en", "tr", "de"]),
)
def test_the_quick_path_gives_what_the_plain_functions_give(paragraphs, language):
    found = tokenize_paragraphs(pa.array(paragraphs, pa.string()), language)
    expected = [
        (index, sentence, tokenize(sentence, language))
        for index, paragraph in enumerate(paragraphs)
        for sentence in split_sentences(paragraph, language)
    ]
    rows = zip(found.paragraph, found.text.to_pylist(), found.tokens.to_pylist(), strict=True)
    assert list(rows) == expected


def test_the_example_in_batches_matches_the_plain_loop(build, monkeypatch):
    monkeypatch.setattr(tokenizing, "BATCH_CHARACTERS", 15_000)
    corpus = build(str(EXAMPLE / "corpus"))
    expected = list(tokenized_sentences(sorted((EXAMPLE / "corpus").iterdir()), "el"))
    assert len(corpus.paths) == 1
    assert list(zip(corpus.document, corpus.text, corpus.tokens, strict=True)) == expected

    vocabulary, accents = map(pairs, WORD_FILES)
    mapped = [[accents.get(word, word) for word in tokens] for tokens in corpus.tokens]
    counts = Counter(word for tokens in mapped for word in tokens)
    assert list(vocabulary.items()) == sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    words = list(vocabulary)
    assert mapped == [
        [words[row] for row in sentence]
        for ids, offsets in sentence_batches(corpus.paths, *WORD_FILES)
        for sentence in np.split(ids, offsets[1:-1])
    ]


def test_sentences_after_an_ordinal_or_a_bare_link_keep_their_numbers(folder, build):
    (folder / "a.txt").write_text("Am 3. Oktober kam er. Gut.\n\nhttps://a.de\n\nJa.", "utf-8")
    (folder / "b.txt").write_text("Nein. Am 1. Mai. Doch.", "utf-8")
    corpus = build(language="de")
    assert corpus.text[0] == "Am 3. Oktober kam er."
    assert corpus.position == [0, 2, 3, 4, 0, 1, 3]


def test_capitals_get_the_most_frequent_accent(folder, build):
    text = "ΔΡΟΜΟΣ Δρόμος δρόμος ΝΟΜΟΣ νόμος νόμος νομός η ή ή που πού πού μια μία μία"
    (folder / "a.txt").write_text(f"{text} και και κάι ΜΑΪΟΣ Μάιος ΖΩΗ ζωή πόρτα ΟΗΕ", "utf-8")
    build()
    vocabulary, accents = map(pairs, WORD_FILES)
    assert vocabulary == {
        **dict.fromkeys(["δρόμος", "νόμος"], 3),
        **dict.fromkeys(["ή", "πού", "μία", "και", "μάιος", "ζωή"], 2),
        **dict.fromkeys(["νομός", "η", "που", "μια", "κάι", "πόρτα", "οηε"], 1),
    }
    assert accents["πορτα"] == "πόρτα"


@pytest.mark.parametrize(("count", "separator"), [(1_000_000, " "), (12_000, ",")])
def test_one_very_long_line(count, separator, folder, build, monkeypatch):
    monkeypatch.setattr(tokenizing, "BATCH_CHARACTERS", 1_000_001)
    (folder / "a.txt").write_text(separator.join(["to", "be"] * (count // 2)))
    corpus = build(language="en")
    assert pairs(WORD_FILES[0]) == {"be": count // 2, "to": count // 2}
    assert max(map(len, corpus.tokens)) == MAX_CHUNKS


def test_conllu_keeps_its_sentences_tokens_and_lemmas(folder, build):
    words = ["1 Πήγε πάω", "2-3 στο _", "2 σ σε", "3 το ο", "3.1 κενό _", "4 Ζλουπ ζλούπι", "5 . ."]
    rows = "\n".join("\t".join([*word.split(), *"_" * 7]) for word in words)
    (folder / "a.conllu").write_text(
        f"# newdoc id = d\n# text = Πήγε. Στο Ζλουπ.\n{rows}\n\n{rows}\n", "utf-8"
    )
    (folder / "b.txt").write_text("Οι δρόμοι.", "utf-8")
    corpus = build()
    assert corpus.text == ["Πήγε. Στο Ζλουπ.", "Πήγε στο Ζλουπ .", "Οι δρόμοι."]
    assert corpus.tokens[:2] == [["πήγε", "στο", "ζλουπ"]] * 2
    assert (corpus.document[1], corpus.position[1]) == ("texts/a.conllu#d", 1)
    write_lemmas(corpus.paths, *WORD_FILES, "el", "lemmas.parquet")
    lemmas = pairs("lemmas.parquet")
    assert [lemmas[word] for word in ["πήγε", "ζλουπ", "δρόμοι"]] == ["πάω", "ζλούπι", "δρόμος"]
