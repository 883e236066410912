from dataclasses import replace

import pytest

from metaphorlab.config.embeddings import named_embeddings
from metaphorlab.config.study import parse_study
from metaphorlab.plan import STEPS
from metaphorlab.step import LAUNCHER_MB, Size


def size(model, text_bytes=314_138_996, phrases=1537, **settings):
    """By default, of the 31M-word Greek study."""
    study = parse_study({"language": "el", "embeddings": [{"model": model, **settings}]})
    specs = tuple(named_embeddings(study.embeddings).values())
    return Size(text_bytes, 4, phrases, specs)


@pytest.mark.parametrize(
    ("step", "job", "peak_mb", "cpu_seconds"),
    [
        ("tokenize_shard", size("word2vec"), 599, 7),
        ("write_training_text", size("word2vec"), 648, 3),
        ("train_word2vec", size("word2vec"), 975, 728),
        ("train_skipgram", size("skipgram"), 670, 128),
        ("count_cooccurrences", size("glove"), 720, 17),
        ("train_glove", size("glove"), 1587, 130),
        ("index_vectors", size("glove"), 711, 3),
        ("fit_starter", size("skipgram"), 415, 12),
        ("cross_validate_svm", size("glove"), 269, 10),
        ("score_hits", size("skipgram"), 552, 11),
        ("classify_words", size("skipgram"), 888, 44),
        ("estimate_rates", size("skipgram"), 815, 11),
    ],
)
def test_requests_cover_measured_use_without_wasting_a_node(step, job, peak_mb, cpu_seconds):
    assert peak_mb * 1.2 < STEPS[step].memory_mb(job) - LAUNCHER_MB < peak_mb * 3
    assert cpu_seconds * 2 < STEPS[step].minutes(job) * 60 < cpu_seconds * 6 + 660


@pytest.mark.parametrize(
    ("step", "smaller", "larger"),
    [
        ("train_word2vec", size("word2vec"), size("word2vec", text_bytes=10**10)),
        ("train_word2vec", size("word2vec"), size("word2vec", dimensions=900)),
        ("train_fasttext", size("word2vec", dimensions=200), size("fasttext")),
        ("train_glove", size("glove"), size("glove", window=20)),
        ("cross_validate_svm", size("glove"), size("glove", phrases=9000)),
        ("cross_validate_methods", size("glove", phrases=20_000), size("glove", phrases=200_000)),
    ],
)
def test_a_larger_job_asks_for_more(step, smaller, larger):
    assert STEPS[step].memory_mb(smaller) < STEPS[step].memory_mb(larger)
    assert STEPS[step].minutes(smaller) < STEPS[step].minutes(larger)


def test_a_retry_doubles_the_request_and_threads_shorten_it():
    step, job = STEPS["train_glove"], size("glove")
    for amount in (step.memory_mb, step.minutes):
        assert amount(job, attempt=3) == 4 * amount(job)
    assert step.minutes(replace(job, threads=8)) < step.minutes(job)
