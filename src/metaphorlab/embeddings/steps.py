"""From token shards, or a file, to word vectors."""

from metaphorlab.corpus.steps import vocabulary_use
from metaphorlab.step import ENCODER_MB, Size, Step, Use


def _gensim(size: Size) -> Use:
    # fastText sums a score of subwords for each word.
    effort = {"word2vec": 1, "fasttext": 5}
    steps = size.tokens * size.epochs * (size.dimensions + 50) * effort[size.trained.model]
    return Use(300 + 2.2 * size.vectors_mb, 5 + steps * 5.1e-9)


def _skipgram(size: Size) -> Use:
    steps = size.tokens * size.epochs * (size.dimensions + 50) * size.trained.window
    return Use(400 + 3.2 * size.vectors_mb, 10 + steps * 0.32e-9)


def _cooccurrences(size: Size) -> Use:
    # The job keeps within what it is given; this much lets it count in a pass or two.
    return Use(500 + size.tokens * 8e-6, 10 + size.tokens * size.trained.window * 0.05e-6)


def _glove(size: Size) -> Use:
    steps = size.pairs * size.epochs * (size.dimensions + 50)
    return Use(300 + 3 * size.vectors_mb + size.pairs * 12e-6, 10 + steps * 0.22e-9)


def _glove_python(size: Size) -> Use:
    steps = size.pairs * size.epochs * (size.dimensions + 50)
    return Use(300 + 6 * size.vectors_mb + size.pairs * 60e-6, size.tokens * 4e-6 + steps * 10e-9)


def vectors_use(size: Size) -> Use:
    return Use(300 + 2 * size.vectors_mb, 5 + size.vectors_mb * 0.02)


PREPARING, TRAINING = "Preparing the texts for training", "Training word vectors: {embedding}"
STEPS = {
    "write_training_text": Step(
        "embeddings.training_text.write_from_shards", PREPARING, vocabulary_use
    ),
    "train_word2vec": Step("embeddings.gensim_models.train_from_files", TRAINING, _gensim),
    "train_skipgram": Step("embeddings.skipgram.train_from_files", TRAINING, _skipgram),
    "train_fasttext": Step("embeddings.gensim_models.train_from_files", TRAINING, _gensim),
    "count_cooccurrences": Step(
        "embeddings.cooccurrence.count_from_files", PREPARING, _cooccurrences
    ),
    "train_glove": Step("embeddings.glove.train_from_files", TRAINING, _glove),
    "plan_glove_python": Step("embeddings.glove_python.write_plan", TRAINING),
    # Its rule runs a script under another Python.
    "train_glove_python": Step("", TRAINING, _glove_python),
    "save_glove_python": Step("embeddings.glove_python.save_result", TRAINING, vectors_use),
    "import_pretrained": Step(
        "embeddings.pretrained.import_pretrained", "Reading word vectors: {embedding}", vectors_use
    ),
    "download_encoder": Step(
        "embeddings.encoder.download_encoder",
        "Downloading {embedding}",
        lambda size: Use(ENCODER_MB, 60),
    ),
}
