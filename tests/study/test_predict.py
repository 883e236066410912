import io
import json
import re
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.kernel_ridge import KernelRidge

import metaphorlab
from metaphorlab.detector.kernels import scaled, similarity
from metaphorlab.detector.ridge import OFFSET
from metaphorlab.features.storing import read_phrase_vectors
from metaphorlab.scan.exclusions import Exclusions
from metaphorlab.scan.finding import find_hits
from metaphorlab.scan.scoring import score_hits
from metaphorlab.text.matching import TargetMatcher
from studies import command

SENTENCE = "Ο πρόεδρος έκοψε το ψωμί απ' το πρωί."
STORED = Path(__file__).parent / "stored"


@pytest.fixture(scope="module")
def folder(finished, tmp_path_factory):
    """The detector, away from its study."""
    return shutil.copytree(finished / "results" / "detector", tmp_path_factory.mktemp("far") / "d")


@pytest.fixture(scope="module")
def detector(folder):
    return metaphorlab.load_detector(folder)


def test_the_loaded_detector_is_the_model_that_the_study_chose(finished, folder, detector):
    saved = json.loads((folder / "detector.json").read_bytes())
    signs = 2 * pd.read_parquet(finished / "results" / "phrases" / "phrases.parquet")["label"] - 1
    logits = saved["intercept"]
    for member in saved["members"]:
        stored = read_phrase_vectors(
            finished / "results" / "features" / f"{member['embedding']}.parquet"
        )
        blocks = {name: scaled(block) for name, block in stored.blocks[member["method"]].items()}
        kernel = similarity(member["kernel"], blocks, blocks).astype(float) + OFFSET
        model = KernelRidge(alpha=member["penalty"], kernel="precomputed").fit(kernel, signs)
        logits = logits + member["weight"] * model.predict(kernel)
    found = detector.predict(finished / "phrases.tsv")["probability"].to_numpy()
    assert found[:480] == pytest.approx(1 / (1 + np.exp(-logits[:480])), abs=1e-3)


def test_a_scan_scores_its_hits_as_predict_does(finished, detector, tmp_path, monkeypatch):
    monkeypatch.setattr("metaphorlab.detector.detector.BATCH", 100)
    monkeypatch.setattr("metaphorlab.detector.kernels.SLAB", 32)
    shard, found, scored = (
        finished / "results/corpus/tokens/000.parquet",
        *(tmp_path / name for name in ("found", "scored")),
    )
    find_hits(shard, TargetMatcher("el", detector.forms), found)
    score_hits(found, detector, Exclusions(), scored)
    hits = pd.read_parquet(scored)
    answers = detector.predict(hits["sentence"].unique())
    answers = answers.set_index(["sentence", "start"])["probability"]
    expected = answers[list(zip(hits["sentence"], hits["target_start"], strict=True))]
    assert len(hits) > 200
    assert hits["probability"].to_numpy() == pytest.approx(expected.to_numpy(), abs=1e-5)


@pytest.mark.parametrize("name", ["format-1", "format-2", "format-3"])
def test_a_stored_detector_gives_the_probabilities_that_it_was_saved_with(name):
    expected = pd.read_csv(STORED / f"{name}.tsv", sep="\t")
    found = metaphorlab.load_detector(STORED / name).predict(expected["sentence"])
    assert found["probability"].tolist() == pytest.approx(
        expected["probability"].tolist(), abs=1e-4
    )


def test_it_finds_its_targets_and_says_what_it_cannot_judge(detector):
    answers = detector.predict("Άναψε τη φωτιά και έσβησε το φως. Καλημέρα σας.")
    assert answers["word"].fillna("").tolist() == ["Άναψε", "έσβησε", ""]
    assert answers["probability"].notna().tolist() == [True, True, False]
    assert answers["note"][2] == "not judged: no target word found"
    assert "new to the detector" in detector.predict("Έφαγε το ψωμί.", "τρώω")["note"][0]
    unknown = detector.predict("qwerty asdf", targets=["qwerty"]).iloc[0]
    assert np.isnan(unknown["probability"]) and "knows none" in unknown["note"]
    assert detector.predict([]).empty


def test_the_nearest_phrase_to_a_labelled_one_is_itself(finished, detector):
    table = pd.read_csv(finished / "phrases.tsv", sep="\t")[:3].assign(genre="news")
    answers = detector.predict(table)
    assert [each[0]["sentence"] for each in answers["evidence"]] == table["sentence"].tolist()
    assert set(answers["genre"]) == {"news"}


@pytest.mark.parametrize(
    "typed",
    [
        "Ο ΠΡΟΕΔΡΟΣ ΕΚΟΨΕ ΤΟ ΨΩΜΙ ΑΠ' ΤΟ ΠΡΩΙ.",
        unicodedata.normalize("NFD", SENTENCE),
        "Ὁ πρόεδρός ἔκοψε τὸ ψωμὶ ἀπ᾽ τὸ πρωΐ.".replace("ΐ", "ί"),
        "Ο πρόεδρoς έκοψε το ψω\xadµί απʼτο πρωί.",
        "Ο πρόεδρος έκοψε,το ψωμί απ΄ το πρωί",
    ],
)
def test_other_spellings_get_the_clean_probability(detector, typed):
    clean, found = (detector.predict(text)["probability"].tolist() for text in (SENTENCE, typed))
    assert found == pytest.approx(clean, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", SENTENCE.encode("cp1253")),
        ("a.txt", f"{SENTENCE}\r\n".encode("utf-16")),
        ("a.csv", f"Ο τίτλος;\r\n\r\nΠρόταση;Ρήμα\r\n{SENTENCE};κόβω\r\n;\r\n".encode("cp1253")),
        ("a.tsv", f'\ufeffTEXT\tlabel\n"{SENTENCE}\tanything\n'.encode()),
        ("a.jsonl", json.dumps({"sentence": SENTENCE, "target_index": 2}).encode()),
    ],
)
def test_files_as_users_save_them(detector, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    clean, found = (
        detector.predict(x)["probability"].tolist() for x in (SENTENCE, tmp_path / name)
    )
    assert found == pytest.approx(clean, abs=1e-6)


def test_the_command_prints_and_writes_the_same_answers(folder, detector, tmp_path):
    probability = detector.predict(SENTENCE)["probability"][0]
    assert f"{probability:.2f}" in command("predict", folder, SENTENCE).stdout
    command("predict", folder, "--output", tmp_path / "a.jsonl", given=SENTENCE.encode())
    answer = json.loads((tmp_path / "a.jsonl").read_bytes())
    assert (answer["sentence"], answer["word"], answer["probability"]) == (
        SENTENCE,
        "έκοψε",
        probability,
    )
    piped = command(
        "predict", folder, "--format=tsv", given=f"sentence\tverb\n={SENTENCE}\tκόβω\n".encode()
    )
    table = pd.read_csv(io.StringIO(piped.stdout), sep="\t")
    assert table["sentence"].tolist() == [f" ={SENTENCE}"]
    assert table["probability"][0] == pytest.approx(probability, abs=1e-5)


def test_predict_starts_without_the_heavy_libraries(folder):
    arguments = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "metaphorlab",
        "predict",
        folder,
        SENTENCE,
    ]
    lines = subprocess.run(
        arguments, capture_output=True, text=True, check=True
    ).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}
    assert "numpy" in imported
    assert not imported & {"sklearn", "scipy", "pandas", "simplemma", "modern_greek_inflexion"}


def test_a_closed_pipe_ends_quietly(folder, tmp_path):
    (tmp_path / "a.txt").write_text(f"{SENTENCE}\n" * 2000, "utf-8")
    arguments = [sys.executable, "-m", "metaphorlab", "predict", folder, tmp_path / "a.txt"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_mistakes_get_one_message(folder, tmp_path):
    (text := tmp_path / "a.txt").write_text(SENTENCE, "utf-8")
    for arguments, message in [
        ((tmp_path, SENTENCE), "is not a detector"),
        ((folder, "missing.txt"), "missing.txt cannot be read"),
        ((folder, text, "--output", text), "is the input"),
    ]:
        done = command("predict", *arguments)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
        assert message in done.stderr


def test_a_damaged_or_pickled_or_newer_detector_is_refused(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "d")
    member = copy / "members" / "0.npz"
    with np.load(member) as arrays:
        pickled = {**arrays, "coefficients": np.array([print], object)}
    np.savez(member, **pickled)
    with pytest.raises(metaphorlab.UserError, match="damaged"):
        metaphorlab.load_detector(copy)
    (copy / "detector.json").write_text('{"format": 99}')
    with pytest.raises(metaphorlab.UserError, match="Upgrade"):
        metaphorlab.load_detector(copy)


@pytest.mark.parametrize("damage", ["vectors", "examples"])
def test_files_that_do_not_belong_together_are_refused(folder, tmp_path, damage):
    copy = shutil.copytree(folder, tmp_path / "d")
    if damage == "examples":
        (copy / "examples.json").write_text("{}")
    else:
        vectors = next(copy.glob("lexicons/*/vectors.npy"))
        np.save(vectors, np.roll(np.load(vectors), 1, axis=1))
    with pytest.raises(metaphorlab.UserError, match="damaged"):
        metaphorlab.load_detector(copy)


def test_a_sentence_after_the_targets_is_judged_or_refused(folder):
    judged = command("predict", folder, "--targets", "σπέρνω", "Η είδηση έσπειρε τον πανικό.")
    assert re.search(r"\d\.\d\d .* έσπειρε", judged.stdout)
    unclear = command("predict", folder, "--targets", "σπέρνω", "έσπειρε πανικό")
    assert unclear.returncode == 1 and "before --targets" in unclear.stderr


def test_a_detector_of_format_1_with_no_targets_of_its_own_still_judges_sentences(tmp_path):
    copy = shutil.copytree(STORED / "format-1", tmp_path / "d")
    (copy / "forms.json").write_text("{}")
    answers = metaphorlab.load_detector(copy).predict("Άνοιξε την πόρτα.")
    assert answers["word"].isna().all() and answers["probability"].notna().tolist() == [True]
