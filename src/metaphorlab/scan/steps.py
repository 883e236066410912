"""From token shards and a detector to hits and sheets."""

from dataclasses import replace

from metaphorlab.corpus.steps import shard_use
from metaphorlab.step import ENCODER_MB, ENCODER_SECONDS_PER_SENTENCE, Size, Step, Use

# Hits are not counted before the scan. This is three times what 239 Greek verbs gave.
HITS_PER_TOKEN = 0.005
WORDS_PER_SENTENCE = 8
"""Content words."""


def _scoring(size: Size) -> Use:
    # A batch of hits against the labelled phrases.
    batch = replace(size, phrases=4096).features_mb + 4096 * size.columns * 12e-6
    memory = 400 + size.lexicons_mb + size.features_mb + batch + size.encoders * ENCODER_MB
    each = 0.3e-3 + size.columns * size.dimensions * 0.2e-9
    each += size.encoders * ENCODER_SECONDS_PER_SENTENCE
    return Use(memory, 10 + size.shard.tokens * HITS_PER_TOKEN * each)


def _counting(size: Size) -> Use:
    return Use(300, 5 + size.tokens * 0.1e-6)


def _statistics(size: Size) -> Use:
    hits = size.tokens * HITS_PER_TOKEN
    return Use(750 + hits * 0.5e-3, 15 + hits * 10e-6)


def _lookalikes(size: Size) -> Use:
    # The dictionary, and the texts' words.
    return Use(700 + size.types * 0.4e-3, 15 + size.tokens * 0.1e-6)


def _classifying(size: Size) -> Use:
    return Use(700 + size.types * 0.7e-3, 5 + size.types * 15e-6 + size.tokens * 0.2e-6)


def _partners(size: Size) -> Use:
    return Use(500 + size.types * 0.5e-3, 10 + size.shard.tokens * HITS_PER_TOKEN * 100e-6)


def _every_word(size: Size) -> Use:
    each = 30e-6 + size.columns * size.dimensions * 0.2e-9
    each += size.encoders * ENCODER_SECONDS_PER_SENTENCE / WORDS_PER_SENTENCE
    return Use(_scoring(size).memory_mb + 600, 20 + size.shard.tokens / 2 * each)


SKETCHING = "Finding what each use is said of"
FINDING, JUDGING = "Finding the targets in the texts", "Judging each use"
ESTIMATING = "Working out rates"
STEPS = {
    "inflect_targets": Step("scan.finding.write_forms", FINDING),
    "find_hits": Step("scan.finding.write_hits", FINDING, shard_use),
    "list_lookalikes": Step("scan.lookalikes.write_lookalikes", FINDING, _lookalikes),
    "score_hits": Step("scan.scoring.write_scores", JUDGING, _scoring),
    "find_words": Step("scan.every_word.find_words", FINDING, lambda size: Use(1200, 60)),
    "judge_words": Step("scan.every_word.judge_words", "Judging every word", _every_word),
    "gather_hits": Step("scan.scoring.gather_hits", JUDGING, shard_use),
    "count_words": Step("scan.words.count_words", ESTIMATING, _counting),
    "estimate_rates": Step("scan.summary.write_statistics", ESTIMATING, _statistics),
    "classify_words": Step("scan.lexicon.write_lexicon", SKETCHING, _classifying),
    "find_partners": Step("scan.partners.write_partners", SKETCHING, _partners),
    "write_sketch": Step("scan.sketch.write_sketch", SKETCHING, _statistics),
    "candidates": Step("scan.candidates.write_sheet", "Making a sheet to label", _scoring),
}
