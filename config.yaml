language: el
corpus: resources/example/corpus
phrases: resources/example/phrases.tsv
