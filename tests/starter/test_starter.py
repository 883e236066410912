import json
import shutil

import numpy as np
import pandas as pd
import pytest

import metaphorlab
from metaphorlab.config.embeddings import named_embeddings
from metaphorlab.config.study import parse_study
from metaphorlab.detector import network
from metaphorlab.detector.detector import SHIPPED, STARTER_NOTICE
from metaphorlab.detector.saving import save_detector
from metaphorlab.features.lexicon import centre_of, word_keys
from metaphorlab.features.uses import every_word
from metaphorlab.phrases.phrase import Phrase
from metaphorlab.phrases.storing import write_phrases
from metaphorlab.starter import fitting, reading
from metaphorlab.starter.choice import starter_embeddings
from metaphorlab.starter.shipping import sentences_digest
from metaphorlab.text.copies import sentence_key
from metaphorlab.text.tokens import tokenize
from studies import EXAMPLE, SMALL_STUDY, command, planned, snakemake, write_config

VOCABULARY = [f"w{number}" for number in range(400)]


def test_every_mark_stands_before_a_word():
    sentences = reading.sentences_in(reading.languages())
    assert sum(each.language == "el" for each in sentences) >= 8000
    for each in sentences:
        starts = {use.start for use in every_word(each.sentence, each.language)}
        assert starts and each.starts <= starts, each


def test_the_word_lists_hold_single_words_and_do_not_contradict_themselves():
    lists = [*reading.kinds_in("el", "nouns"), *reading.kinds_in("el", "verbs-and-adjectives")]
    words = [word for some in lists for word in some]
    assert len(words) == len(set(words)) > 3000
    assert tokenize(" ".join(words), "el") == words
    pairs = list(reading.pairs_in("el"))
    assert {label for _, label in pairs} == {0, 1}
    assert len({(use.tokens[use.token_index], *sorted(use.tokens)) for use, _ in pairs}) == len(
        pairs
    )
    assert [use for use, _ in pairs if tokenize(use.sentence, "el") != use.tokens] == []


def test_the_example_shares_no_sentence_with_the_starter():
    learnt = {sentence_key(each.sentence) for each in reading.sentences_in(["el"])}
    scored = pd.read_csv(EXAMPLE / "phrases.tsv", sep="\t")["sentence"]
    assert [each for each in scored if sentence_key(each) in learnt] == []


def test_the_shipped_detector_is_small_and_was_built_from_these_sentences():
    (member,) = json.loads((SHIPPED / "detector.json").read_bytes())["members"]
    assert member["sentences_digest"] == sentences_digest(), "see docs/development.md"
    assert sum(path.stat().st_size for path in SHIPPED.rglob("*")) < 10e6


@pytest.mark.parametrize(
    ("language", "embeddings", "corpus_bytes", "expected"),
    [
        ("el", None, 10**6, ["skipgram-lemmas-200"]),
        ("el", ["glove", "word2vec"], 10**6, ["word2vec-450"]),
        ("el", None, 1000, []),
        ("en", None, 10**6, []),
        ("el", ["glove", {"model": "pretrained", "path": "v.vec"}], 0, ["pretrained-v"]),
        ("de", ["skipgram", {"model": "encoder", "name": "e"}], 10**6, ["encoder-e"]),
    ],
)
def test_where_the_starter_applies(language, embeddings, corpus_bytes, expected):
    study = parse_study({"language": language} | ({"embeddings": embeddings} if embeddings else {}))
    specs = named_embeddings(study.embeddings)
    assert starter_embeddings(specs, language, corpus_bytes) == expected


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """Fits a starter of the given lines in random word vectors, and gives its description."""
    vectors = np.random.default_rng(0).normal(size=(len(VOCABULARY), 24)).astype(np.float32)
    keys, lexicon = word_keys(VOCABULARY), tmp_path / "toy"
    lexicon.mkdir()
    arrays = np.sort(keys), np.argsort(keys), vectors, centre_of(vectors)
    for name, array in zip(("keys", "rows", "vectors", "centre"), arrays, strict=True):
        np.save(lexicon / f"{name}.npy", array)
    (lexicon / "lexicon.json").write_text('{"subwords": null}')
    (tmp_path / "el").mkdir()
    monkeypatch.setattr(reading, "FOLDER", tmp_path)
    monkeypatch.setattr(network, "FOR_WORD_VECTORS", network.Recipe(32, 0.0, 150))

    def fit(lines):
        (tmp_path / "el" / "toy.txt").write_text("\n".join(lines))
        outputs = tmp_path / "toy.json", tmp_path / "toy.npz"
        fitting.write_starter(lexicon, None, *outputs, "toy", "el")
        return outputs[0]

    return fit


def coin_flips(count):
    random = np.random.default_rng(1)
    sentences = [" ".join(random.choice(VOCABULARY, 3)) for _ in range(count)]
    return sentences, random.integers(2, size=count)


def starter_scores(description, sentences):
    folder = description.parent
    phrases = [
        Phrase(each, "table", row, label="literal", start=0, end=each.index(" "))
        for row, each in enumerate(sentences)
    ]
    write_phrases(folder / "phrases", phrases, [], {})
    given = folder / "phrases", description, folder / "toy", "", folder / "scores"
    fitting.write_starter_scores(*given, "el")
    return pd.read_parquet(folder / "scores")["score"].to_numpy()


def saved(description):
    folder = description.parent
    given = [], [folder / "toy"], [description], folder / "detector" / "detector.json"
    save_detector(None, None, None, *given, "el")
    return folder / "detector"


def test_no_scored_sentence_reaches_a_study_through_the_starter(toy):
    sentences, labels = coin_flips(150)
    description = toy(["*" * label + each for each, label in zip(sentences, labels, strict=True)])
    copies = [each.upper() + "!" for each in sentences]
    # The networks do learn these labels by heart, so a leak would show.
    uses = [every_word(each, "el")[0] for each in copies]
    by_heart = metaphorlab.load_detector(saved(description)).probabilities(uses)
    assert ((by_heart > 0.4) == labels).mean() > 0.9
    assert ((starter_scores(description, copies) > 0) == labels).mean() < 0.65


def test_the_starter_alone_judges_words_and_sentences_and_says_what_it_is(toy):
    description = toy(
        [f"{word} *w0" if n % 2 else f"{word} w1" for n, word in enumerate(VOCABULARY[2:])]
    )
    folder = saved(description)
    answers = metaphorlab.load_detector(folder).predict("w7 w0")
    assert answers["predicted"].tolist() == ["literal", "metaphorical"]
    assert answers["note"].tolist() == [STARTER_NOTICE] * 2
    assert command("predict", folder, "w7 w0").stdout.count("model-written") == 1

    # Without a target, a sentence is as metaphorical as its likeliest word.
    whole = [Phrase(each, "table", 1, label="literal") for each in ("w7 w0", "w7 w1", "…")]
    write_phrases(folder / "phrases", whole, [], {})
    given = folder / "phrases", description, folder.parent / "toy", "", folder / "scores"
    fitting.write_starter_scores(*given, "el")
    assert (pd.read_parquet(folder / "scores")["score"] > 0).tolist()[:2] == [True, False]


def test_predict_starter_says_what_it_lacks(monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(metaphorlab.UserError, match=r"pip install .*\[encoder\]"):
        metaphorlab.load_detector("starter", "el")
    with pytest.raises(metaphorlab.UserError, match="--language el"):
        metaphorlab.Detector(SHIPPED)
    with pytest.raises(metaphorlab.UserError, match="not 'greek'"):
        metaphorlab.Detector(SHIPPED, "Greek")


@pytest.fixture
def example(tmp_path):
    return shutil.copytree(EXAMPLE, tmp_path / "study")


def test_the_papers_method_waits_for_no_starter_and_the_starter_for_no_paper(example):
    write_config(example, **SMALL_STUDY | {"starter": True})
    paper = "results/evaluation/svm/skipgram-lemmas-48.parquet", "results/ttests/glove-16.json"
    assert not [job for job in planned(example, *paper) if "starter" in job]
    write_config(example, language="el", corpus="corpus")
    jobs = planned(example)
    assert {"fit_starter:skipgram-lemmas-200", "write_starter_report"} <= jobs
    assert not [job for job in jobs if "glove" in job or "450" in job]


@pytest.mark.system
def test_a_study_grows_from_no_labels_and_its_table_one_never_sees_the_starter(example):
    results, config = example / "results", SMALL_STUDY | {"starter": True, "targets": ["κόβω"]}
    write_config(example, **config | {"phrases": []})
    assert "model-labelled" in snakemake(example, "all", "scan").stdout
    for page in ("report.html", "scan/concordance.html"):
        assert STARTER_NOTICE in (results / page).read_text("utf-8")
    assert pd.read_parquet(results / "scan/hits.parquet")["probability"].notna().all()
    assert pd.read_csv(results / "scan/rates.tsv", sep="\t")["rate"].isna().all()

    seen = {}
    for starter in (True, False):
        write_config(example, **config | {"starter": starter})
        snakemake(example)
        summary = pd.read_csv(results / "summary.tsv", sep="\t")
        assert summary["method"].eq("starter").any() == starter
        assert (STARTER_NOTICE in (results / "report.html").read_text("utf-8")) == starter
        paper = summary[summary["method"] == "mean"].to_csv(index=False)
        seen[starter] = paper, (results / "table1.md").read_text("utf-8")
    assert seen[True] == seen[False]


@pytest.mark.system
def test_a_scan_without_labels_or_starter_gives_no_guesses(example):
    write_config(example, language="el", corpus="corpus", targets=["κόβω"], starter=False)
    snakemake(example, "scan")
    hits = pd.read_parquet(example / "results/scan/hits.parquet")
    assert len(hits) and hits["probability"].isna().all()
    assert not (example / "results/embeddings").exists()
    assert "starter: false" in snakemake(example, check=False).stdout
