from job import run
from metaphorlab.execution.arrow_only import keep_pandas_out
from metaphorlab.features.lexicon_writing import write_lexicon

keep_pandas_out()
run(write_lexicon, snakemake)
