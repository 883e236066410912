"""Counting each target's partners, and how many of their lines are metaphorical."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq

from metaphorlab.atomic import atomic
from metaphorlab.scan.exclusions import Exclusions
from metaphorlab.scan.identity import locate, read_uses, sentence_of
from metaphorlab.scan.index import included
from metaphorlab.scan.sheets import read_judged
from metaphorlab.tables.tsv import write_tsv

COLUMNS = ["target", "partner", "hits", "metaphorical", "log_dice"]
FEWEST_SENTENCES = 2
# A pair is one text's own if the text has so much of its lines, and so few of the target's others.
OWN_SHARE_OF_PAIR, OWN_SHARE_OF_TARGET = 0.75, 0.25
_NAME_SHARE = 0.8
_PAIR = ["target", "partner"]


def write_sketch(
    found: Sequence[str],
    scored: Sequence[str],
    candidates: Sequence[str],
    frequencies: str,
    judged: Sequence[str],
    exclusions: dict[str, Any],
    near: Sequence[str],
    all_words: bool,
    sketch: str,
    partners: str,
) -> None:
    everything = read_uses(found)
    guesses = ds.dataset(list(scored)).to_table(["probability"])["probability"].to_numpy()
    hits = included(everything, Exclusions.given(**exclusions)).assign(probability=guesses)
    hits = _labelled(hits, judged).drop_duplicates(["use", "target"])
    links = _read_links(candidates, found)
    links = links[links["hit"].isin(hits.index)]
    if near:
        links = links[links["partner"].isin([noun.lower() for noun in near])]
    else:
        # A word that opens its sentence is taken for a name if it nearly always has a capital.
        capitals = links.groupby("partner")["capital"].transform("mean")
        links = links[~links["name"] & (capitals < _NAME_SHARE)]
    counts = pd.read_parquet(frequencies).set_index("lemma")["count"]
    if all_words and not near:
        counts = counts * _sampled_share(hits, counts)
    table, links = sketch_of(hits, links, counts, all_found=not near)
    write_tsv(sketch, table)
    ids = pa.array(everything["id"]).take(pa.array(links["hit"]))
    names = pa.array(links["partner"]).cast(pa.string())
    with atomic(partners) as partial:
        columns = {"id": ids, "partner": names, "partner_start": links["partner_start"]}
        pq.write_table(pa.table(columns), partial, compression="zstd")


def _labelled(hits: pd.DataFrame, judged: Sequence[str]) -> pd.DataFrame:
    """The user's label replaces the guess, and what the user set aside is left out."""
    if not judged:
        return hits
    rows = read_judged(judged)
    labels = (rows["ones"] / rows["counted"]).groupby(locate(rows, hits)).mean()
    probability = hits["use"].map(labels).fillna(hits["probability"])
    return hits.assign(probability=probability)[~hits["use"].isin(labels.index[labels.isna()])]


def _sampled_share(hits: pd.DataFrame, counts: pd.Series) -> float:
    """Every word of only some sentences is a hit. The commonest targets show of how many."""
    commonest = hits["target"].astype(str).value_counts().head(100)
    shares = (commonest / counts.reindex(commonest.index)).dropna()
    return min(float(shares.median()), 1) if len(shares) else 1


def _read_links(candidates: Sequence[str], found: Sequence[str]) -> pd.DataFrame:
    """Each `hit` counts the rows of all shards."""
    tables, first = [], 0
    for path, shard in zip(candidates, found, strict=True):
        table = pq.read_table(path, read_dictionary=["partner"])
        tables.append(table.set_column(0, "hit", pa.array(table["hit"].to_numpy() + first)))
        first += pq.read_metadata(shard).num_rows
    links: pd.DataFrame = pa.concat_tables(tables).to_pandas()
    return links


def sketch_of(
    hits: pd.DataFrame, links: pd.DataFrame, counts: pd.Series, all_found: bool
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The sketch, and the `links` (of a `hit` and a `partner`) that it counts.

    `counts` has each lemma's frequency. It stands for a target's too, unless its uses are
    `all_found`.
    """
    lines = links.join(hits[["target", "document", "use", "probability"]], on="hit")
    lines["sentence"] = sentence_of(lines.pop("use"))
    lines["pair"] = lines.groupby(_PAIR, observed=True).ngroup()
    table = lines.groupby("pair").agg(
        target=("target", "first"),
        partner=("partner", "first"),
        hits=("hit", "size"),
        sentences=("sentence", "nunique"),
        rate=("probability", "mean"),
        known=("probability", "count"),
    )
    is_kept = table["sentences"] >= FEWEST_SENTENCES
    table = table[is_kept & ~table.index.isin(_of_one_text(lines, hits))]
    table = table.astype(dict.fromkeys(_PAIR, str))

    of_target = hits["target"].value_counts().reindex(table["target"]).to_numpy()
    if not all_found:
        of_target = np.fmax(of_target, counts.reindex(table["target"].str.lower()).to_numpy())
    of_partner = np.fmax(counts.reindex(table["partner"]).to_numpy(), 1)
    dice = np.minimum(2 * table["hits"] / (of_target + of_partner), 1)
    # A line with no guess counts as the others do on average, if they are at least as many.
    expected = (table["rate"] * table["hits"]).where(2 * table["known"] >= table["hits"])
    table = table.assign(metaphorical=expected, log_dice=14 + np.log2(dice))
    ranked = table.sort_values(["target", "log_dice", "partner"], ascending=[True, False, True])
    return ranked[COLUMNS], links[lines["pair"].isin(table.index)]


def _of_one_text(lines: pd.DataFrame, hits: pd.DataFrame) -> pd.Series:
    """The pairs that show an author's habit or a book's subject, and not the word's."""
    keys = ["target", "document"]
    texts = lines.groupby(["pair", *keys], observed=True).size().reset_index(name="here")
    texts["in_all"] = texts.groupby("pair")["here"].transform("sum")
    texts = texts[texts["here"] > OWN_SHARE_OF_PAIR * texts["in_all"]]
    texts = texts.join(hits.groupby(keys, observed=True).size().rename("target_here"), on=keys)
    texts = texts.join(hits["target"].value_counts().rename("target_in_all"), on="target")
    others_here = texts["target_here"] - texts["here"]
    others = texts["target_in_all"] - texts["in_all"]
    return texts["pair"][others_here < OWN_SHARE_OF_TARGET * others]
