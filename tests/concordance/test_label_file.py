import json
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest

from metaphorlab.concordance.labelling import Request, news, save
from metaphorlab.errors import UserError
from metaphorlab.phrases.page_labels import latest, read_entries, with_page_labels
from metaphorlab.phrases.phrase import Phrase

STORED = Path(__file__).parents[1] / "study" / "stored" / "labels-1.jsonl"


def give(path, n=0, language="el", sampled=False, **changes):
    line = {"id": "", "target": "κόβω", "document": "a.txt", "sampled": sampled}
    line |= {"left": "Τ’", "word": "έκοψε", "right": f" {n}\u2028φορές."}
    return save(path, language, Request(line=line, changes=changes))


def labels(path):
    return [entry.label for entry in latest(read_entries(path, "el").values()).values()]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "annotation" / "labels.jsonl"


def test_changes_keep_what_they_do_not_name_and_can_be_undone(path):
    steps = [{"label": "literal"}, {"notes": "a\nb"}, {"add": ["WAR", "SEA"]}, {"remove": ["WAR"]}]
    undoing = [give(path, **changes) for changes in steps]
    undoing.append(give(path, sampled=True, label="metaphorical"))
    for undo in reversed(undoing):
        give(path, sampled=True, **undo)
    states = [
        (it.label, it.sample, it.notes, set(it.categories))
        for it in read_entries(path, "el").values()
    ]
    assert states[4] == ("metaphorical", "random", "a\nb", {"SEA"})
    assert states[5:] == [*states[3::-1], ("", "browsed", "", set())]


def test_browsing_neither_makes_nor_changes_a_random_row(path):
    give(path, 1, label="literal")
    give(path, 2, sampled=True, label="literal")
    with pytest.raises(UserError, match="random sample"):
        give(path, 2, label="metaphorical")
    give(path, 2, notes="seen again")
    give(path, 3, language="en", label="literal")
    phrases = with_page_labels([], "labels.jsonl", read_entries(path, "el"))
    assert [(it.label, it.is_chosen, it.sentence[it.start : it.end]) for it in phrases] == [
        ("literal", True, "έκοψε"),
        ("literal", False, "έκοψε"),
    ]


def test_a_label_given_while_browsing_yields_to_a_table(path):
    give(path, label="literal", add=["WAR"])
    own = Phrase("τ' ΕΚΟΨΕ 0 φορές", "mine.tsv", 2, "metaphorical", start=3, end=8)
    assert with_page_labels([own], "labels.jsonl", read_entries(path, "el")) == [own]
    assert own.other == {"category": "WAR"}


def test_a_crash_at_any_byte_loses_no_saved_label(path):
    give(path, 1, label="literal")
    first = path.read_bytes()
    give(path, 2, label="borderline")
    both = path.read_bytes()
    for cut in range(len(first), len(both) - 1):
        path.write_bytes(both[:cut])
        assert labels(path) == ["literal"], cut
        if cut % 40 == 0:
            give(path, 3, label="metaphorical")
            assert labels(path) == ["literal", "metaphorical"]
            assert path.read_bytes().startswith(both[:cut])


def test_writers_in_several_processes_keep_each_others_work(path):
    with ProcessPoolExecutor(3, get_context("fork")) as pool:
        for each in [pool.submit(give, path, add=[str(n)]) for n in range(30)]:
            each.result()
    (entry,) = latest(read_entries(path, "el").values()).values()
    assert sorted(map(int, entry.categories)) == list(range(30))


def test_a_file_from_an_editor_is_read_and_a_damaged_one_is_left_alone(path):
    give(path, 1, label="literal")
    seen = news(path, "el", "")["seen"]
    line = path.read_bytes().strip()
    path.write_bytes(b"\xef\xbb\xbf\r\n" + line.replace(b"literal", b"metonymy"))
    give(path, 2, label="literal")
    assert labels(path) == ["metonymy", "literal"]
    assert news(path, "el", seen)["whole"]
    for damaged, cause in [
        (line.replace(b"literal", b"litteral"), "line 1: the label must be one of"),
        (json.dumps({**json.loads(line), "format": 2}).encode(), "needs a newer"),
        (line[:50] + b"\n" + line, "line 1: Invalid JSON"),
        (line.decode().encode("utf-16"), "UTF-8"),
    ]:
        path.write_bytes(damaged)
        with pytest.raises(UserError, match=cause):
            give(path, 2, label="literal")
        assert path.read_bytes() == damaged


def test_labels_of_format_1_open_whole():
    browsed, drawn = with_page_labels([], "labels.jsonl", read_entries(STORED, "el"))
    assert (browsed.label, browsed.is_chosen) == ("metaphorical", True)
    assert (browsed.other["category"], browsed.other["notes"]) == ("SOUND", "worn")
    assert (drawn.label, drawn.is_chosen, drawn.target_index) == ("literal", False, 2)
