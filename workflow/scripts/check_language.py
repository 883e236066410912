from job import run
from metaphorlab.features.phrase_vectors import check_corpus_language

run(check_corpus_language, snakemake)
