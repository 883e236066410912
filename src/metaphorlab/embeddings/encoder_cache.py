"""Encodings kept by sentence, so that new or relabelled rows do not encode the rest again."""

import hashlib
import json
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from metaphorlab.embeddings.encoder import Encoder, Span, folder_revision
from metaphorlab.fingerprint import code_digest

_TABLES = """
create table if not exists encodings (span blob primary key, vectors blob);
create table if not exists model (revision text);
"""


def cached_encodings(
    name: str, revision: str | None, spans: Sequence[Span], folder: str | Path
) -> tuple[np.ndarray, str]:
    """`Encoder.encode`'s vectors, and the revision that made them.

    The first revision to fill a cache stays in use, even if the model's branch moves on.
    """
    version = folder_revision(name) if Path(name).is_dir() else revision
    code = code_digest(Path(__file__).with_name("encoder.py"))
    Path(folder).mkdir(parents=True, exist_ok=True)
    keys = [_key(span) for span in spans]
    with closing(
        sqlite3.connect(Path(folder, f"{_key([name, version, code]).hex()}.sqlite"))
    ) as cache:
        cache.executescript(_TABLES)
        (pinned,) = cache.execute("select max(revision) from model").fetchone()
        known = {key for (key,) in cache.execute("select span from encodings")}
        missing = list(
            {key: span for key, span in zip(keys, spans, strict=True) if key not in known}.values()
        )
        if missing:
            encoder = Encoder(name, pinned or version)
            pinned = encoder.revision
            cache.execute("insert into model values (?)", [pinned])
            for rows, batch in encoder.batches(missing):
                done = zip(
                    (_key(missing[row]) for row in rows),
                    map(np.ndarray.tobytes, batch),
                    strict=True,
                )
                with cache:
                    cache.executemany("insert into encodings values (?, ?)", done)
        query = "select vectors from encodings where span = ?"
        stored = b"".join(cache.execute(query, [key]).fetchone()[0] for key in keys)
    return np.frombuffer(stored, np.float32).reshape(len(keys), 2, -1), pinned


def _key(value: object) -> bytes:
    return hashlib.sha256(json.dumps(value).encode()).digest()[:16]
