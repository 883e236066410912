"""Fitting the selected models on all the labels, and writing them as a detector."""

import json
import os
import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from metaphorlab import __version__
from metaphorlab.atomic import atomic, write_json, write_text
from metaphorlab.detector.detector import FORMAT
from metaphorlab.detector.kernels import Scaling, landmarks, take
from metaphorlab.detector.members import (
    STARTER,
    Description,
    Member,
    NetworkMember,
    RidgeMember,
    load_member,
)
from metaphorlab.detector.network import fit_by_parts
from metaphorlab.detector.quick import FIRST, SECOND
from metaphorlab.detector.ridge import OFFSET, KernelRidge, Setting
from metaphorlab.detector.untested import evened, fixed_selection
from metaphorlab.features.contextual import WORDS_AFTER, WORDS_BEFORE
from metaphorlab.features.methods import NETWORK, methods_of
from metaphorlab.features.storing import read_phrase_vectors

EXAMPLE_COLUMNS = ["sentence", "target", "target_start", "label"]


def save_detector(
    phrases: str | Path | None,
    forms: str | Path | None,
    selection: str | Path | None,
    vectors: Sequence[str | Path],
    lexicons: Sequence[str | Path],
    starters: Sequence[str | Path],
    description: str | Path,
    language: str | None,
    stage: str | None = None,
) -> None:
    """Write the folder of `description`. With no `phrases` it holds the starters alone, and with
    no `selection` their labels were too few to test.

    Vectors, lexicons and the starters' descriptions are named after their embeddings. A `stage`
    is one of the two detectors that were selected for a scan.
    """
    vectors_of = {Path(path).stem: path for path in vectors}
    started = {Path(path).stem: _starter(Path(path)) for path in starters}
    columns = [*EXAMPLE_COLUMNS, "row", "scored", "function_word"]
    table = pq.ParquetFile(phrases).read(columns) if phrases else pa.table({c: [] for c in columns})
    table = table.filter(~np.array(table["function_word"].to_pylist(), bool))
    labels = np.array(table["label"].to_pylist())
    if selection:
        chosen = json.loads(Path(selection).read_bytes())
        chosen = chosen["quick"][stage] if stage else chosen
    else:
        chosen = fixed_selection({name: it[0] for name, it in started.items()}, vectors_of)
        labels = evened(labels) if phrases else labels
    members = []
    # Part by part, so that a user's notes in the folder stay. Without its last file it won't open.
    folder = Path(description).parent
    with atomic(folder / "members") as partial:
        partial.mkdir()
        for number, entry in enumerate(chosen["members"]):
            name = entry["embedding"]
            if entry["kind"] == STARTER:
                facts, member = started[name]
            elif entry["kind"] == NETWORK:
                facts, member = _networks(entry, vectors_of[name], table)
            else:
                facts, member = _ridge(entry, vectors_of[name], table, labels)
            member.save(partial / f"{number}.npz")
            members.append({**entry, **facts})
    lexicon_of = {Path(path).name: path for path in lexicons}
    with atomic(folder / "lexicons") as partial:
        partial.mkdir()
        for name in {member["embedding"] for member in members if not member["encoder"]}:
            hidden = shutil.ignore_patterns(".*")
            shutil.copytree(lexicon_of[name], partial / name, ignore=hidden, copy_function=_link)
    write_text(folder / "forms.json", Path(forms).read_text("utf-8") if forms else "{}")
    examples = table.select(EXAMPLE_COLUMNS)
    write_json(folder / "examples.json", examples.take(landmarks(len(table))).to_pydict())
    own_targets = [row["target"] for row in table.to_pylist() if row["scored"]]
    facts = {
        "format": FORMAT,
        "made_by": f"metaphorlab {__version__}",
        "language": language,
        "starter": any(member["kind"] == STARTER for member in members),
        "untested": bool(phrases and not selection),
        "judges_sentences": bool(own_targets) and not any(own_targets),
        "threshold": chosen["threshold"],
        "intercept": chosen["intercept"],
        "members": members,
        "label_counts": _label_counts(table),
    }
    write_json(description, facts)


def save_quick_detector(description: str, selection: str | None, **given: Any) -> str:
    """`save_detector` for each of its stages, in folders beside `description`."""
    margin = json.loads(Path(selection).read_bytes())["quick"]["margin"] if selection else None
    stages = []
    for stage in [SECOND] if margin is None else [FIRST, SECOND]:
        path = Path(description).parent / stage / "detector.json"
        save_detector(selection=selection, description=path, stage=stage, **given)
        stages.append(json.loads(path.read_bytes()))
    members = [member for stage in stages for member in stage["members"]]
    window = [WORDS_BEFORE, WORDS_AFTER]
    write_json(description, {**stages[-1], "members": members, "margin": margin, "window": window})
    return (
        "To save time in a scan, the encoder reads only the words around each use"
        + ", where the word vectors are unsure" * (margin is not None)
        + ". `scan: {full_encoder: true}` is slower, and usually more accurate."
    )


def _starter(path: Path) -> tuple[Description, Member]:
    description = json.loads(path.read_bytes())
    return description, load_member(description, path.with_suffix(".npz"))


def _ridge(
    member: Description, vectors: str | Path, phrases: pa.Table, labels: np.ndarray
) -> tuple[Description, Member]:
    stored = read_phrase_vectors(vectors, member["method"])
    raw = take(stored.blocks[member["method"]], phrases["row"].to_numpy())
    scalings = {name: Scaling.of(block) for name, block in raw.items()}
    blocks = {name: scalings[name].apply(block) for name, block in raw.items()}
    kernel = methods_of(stored.encoder is not None)[member["method"]].kernel
    scored = np.array(phrases["scored"].to_pylist())
    model = KernelRidge(kernel, blocks, labels, ~scored)
    coefficients = model.coefficients(Setting(member["penalty"], member["transfer"]))
    arrays: dict[str, Any] = {"coefficients": coefficients.astype(float)}
    for name, block in blocks.items():
        # Half the precision moves no probability by more than a thousandth, and halves the file.
        arrays[name] = block[landmarks(len(block))].astype(np.float16)
        arrays[f"{name}.centre"], arrays[f"{name}.factor"] = scalings[name]
    bias = OFFSET * arrays["coefficients"].sum()
    facts = {**member, "kernel": kernel, "bias": bias, "encoder": stored.encoder}
    return facts, RidgeMember(facts, arrays)


def _networks(
    member: Description, vectors: str | Path, phrases: pa.Table
) -> tuple[Description, Member]:
    stored = read_phrase_vectors(vectors, NETWORK)
    features = stored.blocks[NETWORK][NETWORK][phrases["row"].to_numpy()]
    sentences = phrases["sentence"].combine_chunks().dictionary_encode().indices.to_numpy()
    networks, _ = fit_by_parts(
        features, phrases["label"].to_numpy(), sentences, stored.encoder is not None
    )
    return {**member, "encoder": stored.encoder}, NetworkMember(member["embedding"], networks)


def _label_counts(phrases: pa.Table) -> dict[str, list[int]]:
    counts = Counter(zip(phrases["target"].to_pylist(), phrases["label"].to_pylist(), strict=True))
    targets = sorted({target for target, _ in counts if target})
    return {target: [counts[target, 0], counts[target, 1]] for target in targets}


def _link(source: str, copy: str) -> None:
    """Share a large file's bytes, where the file system can."""
    try:
        os.link(source, copy)
    except OSError:
        shutil.copyfile(source, copy)
