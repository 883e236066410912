# English news from the Leipzig Corpora Collection, with TroFi's newspaper sentences.
#     snakemake --cores all --configfile studies/english.yaml
# We have not run this download and hold no checksum for it.
language: en
corpus:
  - url: https://downloads.wortschatz-leipzig.de/corpora/eng_news_2020_1M.tar.gz
phrases: {dataset: trofi}
results: results/english
