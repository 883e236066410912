# Greek news and Wikipedia from the Leipzig Corpora Collection, with dictionary examples of verbs.
#     snakemake --cores all --configfile studies/greek.yaml
# We have not run these two downloads and hold no checksum for them.
language: el
corpus:
  - url: https://downloads.wortschatz-leipzig.de/corpora/ell_news_2020_1M.tar.gz
  - url: https://downloads.wortschatz-leipzig.de/corpora/ell_wikipedia_2021_1M.tar.gz
phrases: {dataset: oyxoy-verbs}
results: results/greek
