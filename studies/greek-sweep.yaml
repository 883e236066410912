# The Greek study with the paper's two models at D = 50 to 500.
#     snakemake --cores all --configfile studies/greek-sweep.yaml
# We have not run these two downloads and hold no checksum for them.
language: el
corpus:
  - url: https://downloads.wortschatz-leipzig.de/corpora/ell_news_2020_1M.tar.gz
  - url: https://downloads.wortschatz-leipzig.de/corpora/ell_wikipedia_2021_1M.tar.gz
phrases: {dataset: oyxoy-verbs}
results: results/greek-sweep
embeddings:
  - {model: word2vec, dimensions: [50, 100, 150, 200, 250, 300, 350, 400, 450, 500]}
  - {model: glove, dimensions: [50, 100, 150, 200, 250, 300, 350, 400, 450, 500]}
