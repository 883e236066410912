"""The embeddings that a study trains or loads."""

from typing import Any

Embeddings = list[dict[str, Any]]
DEFAULT_EMBEDDINGS = [{"model": "word2vec"}, {"model": "glove"}]
