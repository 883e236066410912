from job import running
from metaphorlab.corpus.word_ids import sentence_batches
from metaphorlab.embeddings.training_text import write_training_text

with running(snakemake):
    given = snakemake.input
    write_training_text(
        sentence_batches(given.shards, given.vocabulary, given.accents),
        given.vocabulary,
        given.lemmas or None,
        snakemake.output.text,
        snakemake.output.words,
    )
