"""Opening a file of pretrained vectors, and refusing those that cannot be read safely."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Literal

from metaphorlab.config.embeddings import uncompressed_name
from metaphorlab.corpus.streams import opened
from metaphorlab.errors import UserError

PICKLE_MAGIC = b"\x80"
FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
ZIP_MAGIC = b"PK\x03\x04"


@contextmanager
def open_vectors(path: str | Path) -> Iterator[IO[bytes]]:
    with opened(str(path)) as unpacker:
        yield unpacker.decompressed(unpacker.file)


def vector_format(path: str | Path) -> Literal["text", "word2vec", "fasttext"]:
    """Tell the format from the name and the first bytes, which is quick enough for any run."""
    if not Path(path).is_file():
        raise UserError(f"there is no file of pretrained vectors at {path}. Check its `path`.")
    suffix = uncompressed_name(path).suffix.lower()
    with open_vectors(path) as file:
        start = file.read(4)
    if suffix == ".kv" or start.startswith(PICKLE_MAGIC):
        raise UserError(
            f"{path} is in gensim's own format, a pickle, which can run any code when it is "
            "loaded. If you trust the file, convert it in Python and use the new file:\n"
            "  from gensim.utils import SaveLoad\n"
            f"  saved = SaveLoad.load({str(path)!r})\n"
            "  getattr(saved, 'wv', saved).save_word2vec_format('vectors.bin', binary=True)"
        )
    if start == ZIP_MAGIC:
        raise UserError(f"{path} is a zip archive. Unpack it, and give the file of vectors in it.")
    if start == FASTTEXT_MAGIC:
        return "fasttext"
    return "word2vec" if suffix == ".bin" else "text"
