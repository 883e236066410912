import json
import os
import random

import pandas as pd
import pyarrow.parquet as pq
import pytest
from sklearn.metrics import cohen_kappa_score

from metaphorlab.errors import UserError
from metaphorlab.phrases import inflecting
from metaphorlab.phrases.agreement import cohen_kappa
from metaphorlab.phrases.checking import check_phrases, describe
from metaphorlab.phrases.preparing import prepare_phrases
from metaphorlab.phrases.storing import SCHEMA, VOTES
from studies import planned, snakemake, write_config

HEADER = "sentence\ttarget\ttarget_index\tlabel\trow\n"
ENOUGH = [f"Έκοψε {n} φέτες.\tκόβω\t\t{n % 2}\t{n}" for n in range(12)]


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def table(folder, rows, name="a.tsv"):
    (folder / name).write_text(HEADER + "\n".join(rows), "utf-8")
    return {"path": str(folder / name)}


def prepare(folder, *phrases, extra=()):
    outputs = {
        name: str(folder / name)
        for name in ("phrases", "set_aside", "checks", "forms", "training_forms")
    }
    prepare_phrases(phrases, extra, "el", "downloads", **outputs)
    checks = json.loads((folder / "checks").read_text("utf-8"))
    return pq.read_table(outputs["phrases"]).to_pylist(), checks


def word(row):
    start = row["target_start"]
    return None if start is None else row["sentence"][start : row["target_end"]]


def test_targets_are_found_placed_or_listed(tmp_path):
    rows, checks = prepare(
        tmp_path,
        table(
            tmp_path,
            [
                "Κόβει ό,τι κόβεται.\tΚΟΒΩ\t\t1",
                "Κόβει ό,τι κόβεται.\tκόβω\t2\t0",
                "Τώρα αμέσως,κόβε!\tκόβω\t1\t0",
                "Τώρα το έπιασε.\t\t2\t0",
                "Ένα μαχαίρι.\tκόβω\t\t1",
                "Ένα πιρούνι.\t\t\t1",
                "Θα δούμε.\tβλέπω\t\t",
                "Τα δεδομένα.\tδίνω\t1\tnot this word\tx",
                *ENOUGH,
            ],
        ),
    )
    assert [word(row) for row in rows[:6]] == ["Κόβει", "κόβεται", "κόβε", "έπιασε", None, None]
    assert [row["target"] for row in rows[:6]] == ["κόβω"] * 3 + ["πιάνω", "κόβω", None]
    assert [row["label"] for row in rows[:3]] == [1, 0, 0]
    assert list(rows[0]) == [*SCHEMA.names, "user_row"]
    assert [(each["row"], each["target"]) for each in checks["target_missing"]] == [(6, "κόβω")]
    assert (checks["rows"], checks["unlabelled"], checks["without_target"]) == (18, 1, 1)
    assert (checks["conflicts"], checks["set_aside"]) == ([], {"not this word": 1})
    (aside,) = pq.read_table(tmp_path / "set_aside").to_pylist()
    assert (aside["reason"], aside["label"], aside["user_row"]) == ("not this word", None, "x")
    assert set(json.loads((tmp_path / "forms").read_bytes())) == {"κόβω", "πιάνω", "δίνω"}


def test_positions_counted_from_one_are_refused(tmp_path):
    source = table(tmp_path, [row.replace("\t\t", "\t1\t") for row in ENOUGH])
    with pytest.raises(UserError, match=r"row 2 and most others.*count from 0"):
        prepare(tmp_path, source)


def test_overlapping_files(tmp_path):
    second = [
        "ΕΚΟΨΕ  0 ΦΕΤΕΣ.\tκόβω\t0\t0",
        "Έκοψε 1 φέτες.\tκόβω\t\t1",
        "Έκοψε 2 φέτες.\tκόβω\t\t1",
        "Έκοψε 3 φέτες.\tκόβω\t\tborderline",
        "Κόβει.\tκόβω\t\t1",
    ]
    rows, checks = prepare(tmp_path, table(tmp_path, ENOUGH), table(tmp_path, second, "b.tsv"))
    assert [row["user_row"] for row in rows] == ["0", "1", *map(str, range(4, 12)), ""]
    assert [each["row"] for each in checks["conflicts"]] == [4, 4, 5, 5]
    (agreement,) = checks["agreement"]
    assert (agreement["shared"], checks["duplicates"], checks["set_aside"]) == (4, 2, {})
    assert agreement["kappa"] == pytest.approx(cohen_kappa_score([0, 1, 0, 1], [0, 1, 1, 2]))


def sheet(folder, name, labels, **columns):
    rows = {"sentence": [f"Έκοψε {n} μήλα." for n in range(len(labels))], "target": "κόβω"}
    pd.DataFrame(rows | {"label": list(labels)} | columns).to_csv(folder / name, index=False)
    return {"path": str(folder / name)}


def test_differences_are_kept_apart_until_settled_and_settling_leaves_kappa_alone(tmp_path):
    first = sheet(tmp_path, "a.csv", "LM" * 8)
    rows, before = prepare(tmp_path, first, sheet(tmp_path, "b.csv", "ML" + "LM" * 7))
    assert (len(rows), before["unsettled"], before["set_aside"]) == (14, 2, {})
    unsettled = pd.read_parquet(tmp_path / "set_aside")
    assert unsettled[["reason", *VOTES]].to_numpy().tolist() == [["unsettled", 1, 1, 0]] * 2

    agreed = {"Agreed label": ["M", "borderline", *[""] * 14]}
    second = sheet(tmp_path, "b.csv", "ML" + "LM" * 7, **agreed)
    rows, after = prepare(tmp_path, first, second)
    assert (len(rows), rows[0]["label"], after["set_aside"]) == (15, 1, {"borderline": 1})
    assert (after["settled"], after["unsettled"], after["conflicts"]) == (2, 0, [])
    assert after["agreement"] == before["agreement"] and after["agreement"][0]["kappa"] == 0.75

    first = sheet(tmp_path, "a.csv", "LM" * 8, agreed_label=["L", *[""] * 15])
    with pytest.raises(UserError, match=r"'literal' in row 2 of .*a.csv and 'metaphorical' in"):
        prepare(tmp_path, first, second)


def test_agreeing_on_other_words_does_not_lift_kappa_between_the_classes(tmp_path):
    labels = [[*each, *["not this word"] * 20] for each in ("LM" * 10, "ML" * 3 + "LM" * 7)]
    sheets = sheet(tmp_path, "a.csv", labels[0]), sheet(tmp_path, "b.csv", labels[1])
    (found,) = prepare(tmp_path, *sheets)[1]["agreement"]
    assert (found["kappa"], found["classes"]["kappa"]) == pytest.approx((0.76, 0.4))
    assert found["classes"]["low"] < 0.1 < 0.5 < found["low"] < found["high"] < 1


def test_chosen_rows_are_marked_unless_a_sample_has_them_too(tmp_path):
    browsed = sheet(tmp_path, "a.csv", "LM" * 7, Sample=["chosen", "Browsed"] * 7)
    rows, checks = prepare(tmp_path, browsed, sheet(tmp_path, "b.csv", "LM" * 6, sample="random"))
    assert [row["chosen"] for row in rows] == [True] * 2 + [False] * 12 and checks["chosen"] == 2
    unmarked = sheet(tmp_path, "c.csv", "LM" * 7, weight=["3"] * 12 + [""] * 2, drawn_from="{}")
    assert prepare(tmp_path, unmarked)[1]["chosen"] == 2
    with pytest.raises(UserError, match="never tested"):
        prepare(tmp_path, browsed)


def test_a_file_that_contradicts_itself_is_reported_and_keeps_its_rows(tmp_path):
    rows, checks = prepare(tmp_path, table(tmp_path, [*ENOUGH, "Έκοψε 0 φέτες.\tκόβω\t0\t1"]))
    assert len(rows) == 13
    assert [(c["row"], c["left_out"]) for c in checks["conflicts"]] == [(2, False), (14, False)]


def test_kappa_against_scikit_learn():
    generator = random.Random(1)
    for _ in range(10):
        first, second = (generator.choices("abc", [5, 3, 1], k=30) for _ in range(2))
        pairs = list(zip(first, second, strict=True))
        assert cohen_kappa(pairs)["kappa"] == pytest.approx(cohen_kappa_score(first, second))
    assert cohen_kappa([("a", "a")] * 3)["kappa"] is None


def test_extra_training_never_holds_a_scored_sentence(tmp_path):
    extra = table(tmp_path, ["εκοψε 4 φετες .\t\t\t1", "Πιάνει τόπο.\tπιάνω\t\t1"], "b.tsv")
    rows, checks = prepare(tmp_path, table(tmp_path, ENOUGH), extra=[extra])
    assert [row["scored"] for row in rows] == [True] * 12 + [False]
    assert (word(rows[-1]), checks["rows"], checks["extra_training_dropped"]) == ("Πιάνει", 12, 1)


def test_one_sided_targets_are_named(tmp_path):
    one_sided = [f"Πιάνει {n} ψάρια.\tπιάνω\t\t0" for n in range(5)]
    _, checks = prepare(tmp_path, table(tmp_path, ENOUGH + one_sided))
    assert checks["one_sided_targets"] == [{"target": "πιάνω", "n": 5, "metaphorical": 0}]


def test_forms_are_made_again_only_for_new_code(tmp_path, monkeypatch):
    made, forms_of = [], inflecting.forms_of
    monkeypatch.setattr(inflecting, "forms_of", lambda *given: made.append(1) or forms_of(*given))
    counts = []
    for code in "112":
        monkeypatch.setattr(inflecting, "code_digest", lambda _, code=code: code)
        prepare(tmp_path, table(tmp_path, ENOUGH))
        counts.append(len(made))
    assert counts == [1, 1, 2]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (ENOUGH[::2] * 2, "every labelled phrase is literal"),
        (ENOUGH[:9] * 2, "only 9 different sentences.*10 folds"),
        ([f"Φράση {n}\t\t\t{int(n < 2)}" for n in range(20)], "at least 3 different metaphorical"),
        (["Φράση"], "only 0 different sentences"),
    ],
)
def test_too_little_to_learn_from(tmp_path, rows, message):
    with pytest.raises(UserError, match=message):
        check_phrases([table(tmp_path, rows)], [], "el")


def test_sources_that_cannot_make_a_study(tmp_path):
    source = table(tmp_path, ENOUGH)
    for phrases, extra, message in [
        ([source, source], [], "listed twice"),
        ([], [source], "never scored"),
        ([{"dataset": "trofi"}], [], "in the language 'en'"),
        ([{"path": "nowhere.csv"}], [], "nowhere.csv cannot be read"),
    ]:
        with pytest.raises(UserError, match=message):
            check_phrases(phrases, extra, "el")


def test_saying_what_was_understood(tmp_path):
    (summary,) = check_phrases([table(tmp_path, [*ENOUGH, "Φράση"])], [], "el")
    assert "12 labelled (6 metaphorical), 1 not labelled yet, targets: 1" in describe(summary)
    assert "label = 'label'" in describe(summary)


@pytest.mark.system
def test_the_workflow_tracks_a_table_by_its_content(tmp_path):
    name = "φράσεις {1} 'α'.tsv"
    table(tmp_path, ENOUGH, name)
    (tmp_path / "corpus.txt").write_text("Έκοψε φέτες.", "utf-8")
    write_config(tmp_path, language="el", corpus="corpus.txt", phrases=name)
    snakemake(tmp_path, "prepare_phrases")
    os.utime(tmp_path / name, (2**32, 2**32))
    assert planned(tmp_path, "prepare_phrases") == set()
    table(tmp_path, ENOUGH[1:], name)
    os.utime(tmp_path / name, (1, 1))
    assert planned(tmp_path, "prepare_phrases") == {"prepare_phrases"}
    table(tmp_path, [*ENOUGH, "Κόβει.\tκόβω\t\tmetaphorcal"], name)
    refused = snakemake(tmp_path, check=False)
    assert refused.returncode == 1
    assert f"{name}, row 14" in refused.stdout
    assert "Traceback" not in refused.stdout
