from job import run
from metaphorlab.features.lexicon_writing import write_lexicon

run(write_lexicon, snakemake)
