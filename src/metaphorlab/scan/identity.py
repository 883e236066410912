"""What makes a hit the same hit later on, and which hit a labelled row is about.

A use is a place in a sentence: its `use_key`, here as a number. It outlasts moved files, other
rules for tokens and a renamed target. Copies of a sentence share their uses.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds

from metaphorlab.scan.hits import SENTENCE_OF_USE, USE_OF_ID
from metaphorlab.text.copies import sentence_key, use_key

NO_USE = 0
HIT_ID = re.compile(r"[0-9a-f]{12}-\d+-[0-9a-f]{8}")
_NAMES = ["target", "form", "document", "stratum"]
_PLACE_BITS = 16


def read_uses(files: Sequence[str]) -> pd.DataFrame:
    """The hits in text order, without their text, and with names as categories.

    Row labels are the rows' numbers in the files taken together. Sheets draw from each `stratum`
    apart, which is the target unless the hits have a column of that name.
    """
    hits = ds.dataset(list(files), format=ds.ParquetFileFormat(dictionary_columns=set(_NAMES)))
    names = [name for name in _NAMES if name in hits.schema.names]
    table = hits.to_table(["id", "use", *names, "participle", "passive"])
    uses = [_numbers(keys) for keys in [pa.array([], pa.string()), *table["use"].chunks]]
    index: pd.DataFrame = table.drop_columns("use").to_pandas()
    for name in names:
        index[name] = index[name].cat.reorder_categories(sorted(index[name].cat.categories))
    return index.assign(use=np.concatenate(uses), stratum=index.get("stratum", index["target"]))


def _numbers(keys: pa.Array) -> np.ndarray:
    sentences = pc.utf8_slice_codeunits(keys, 0, SENTENCE_OF_USE.stop).to_pylist()
    places = pc.utf8_slice_codeunits(keys, SENTENCE_OF_USE.stop + 1).cast(pa.int64()).to_numpy()
    packed = np.frombuffer(bytes.fromhex("0000".join([*sentences, ""])), ">i8")
    return np.asarray(packed | places % 2**_PLACE_BITS)


def sentence_of(uses: pd.Series | pd.Index) -> np.ndarray:
    """A number that the uses of a sentence and of its copies share."""
    return np.asarray(uses.to_numpy() >> _PLACE_BITS)


def _sentences(rows: pd.DataFrame) -> np.ndarray:
    keys = pa.array([f"{sentence_key(sentence)}-0" for sentence in rows["sentence"]], pa.string())
    return _numbers(keys) >> _PLACE_BITS


def in_sentences_of(rows: pd.DataFrame, uses: pd.Index) -> np.ndarray:
    """Which of the uses share their sentence with one of the located rows."""
    sentences = np.r_[_sentences(rows), sentence_of(rows["use"])]
    return pd.Index(sentence_of(uses)).isin(sentences)


def locate(rows: pd.DataFrame, hits: pd.DataFrame) -> pd.Series:
    """Each row's use among the hits, or `NO_USE`.

    Rows have a `sentence`, and an `id`, `target` and `target_start` that may be empty.
    """
    sentences = _sentences(rows)
    near = hits[pd.Index(sentence_of(hits["use"])).isin(sentences)]
    in_sentence: dict[int, dict[int, str]] = defaultdict(dict)
    for use, target in zip(near["use"], near["target"], strict=True):
        in_sentence[use >> _PLACE_BITS][use] = target
    described = zip(sentences, rows["sentence"], rows["target"], rows["target_start"], strict=True)
    uses = pd.Series(
        [_among(in_sentence[key], *row) for key, *row in described], rows.index, "int64"
    )

    # A sheet's id still names a hit whose sentence the user has edited.
    lost = rows["id"][(uses == NO_USE) & rows["id"].map(HIT_ID.fullmatch).notna()].str[USE_OF_ID]
    if len(lost):
        names = hits["id"].str[USE_OF_ID]
        by_id = dict(zip(names[names.isin(lost)], hits["use"][names.isin(lost)], strict=True))
        uses[lost.index] = [by_id.get(name, NO_USE) for name in lost]
    return uses


def _among(targets: dict[int, str], sentence: str, target: str, start: float) -> int:
    """`targets` gives the target of each use in the sentence."""
    if targets and not pd.isna(start):
        # A sheet gives the place of what lies between spaces, which may be more than the word.
        end = int(start) + len(re.split(r"\s", sentence[int(start) :], maxsplit=1)[0])
        first, last = _numbers(pa.array([use_key(sentence, int(start)), use_key(sentence, end)]))
        inside = [use for use in targets if first <= use < last]
        return min(inside, key=lambda use: (targets[use] != target, use), default=NO_USE)
    uses = [use for use in targets if targets[use] == target or not target]
    return uses[0] if len(uses) == 1 else NO_USE
