from job import run
from metaphorlab.corpus.arrow_only import keep_pandas_out
from metaphorlab.features.lexicon_writing import write_lexicon

keep_pandas_out()
run(write_lexicon, snakemake)
