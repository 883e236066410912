"""Tables as other tools export them, and tables that cannot mean what they seem to."""

import csv
import json
import re
from pathlib import Path

import pytest
import xlsxwriter
from archives import ods
from hypothesis import given, settings
from hypothesis import strategies as st

from metaphorlab.detector.prediction_input import phrases_of
from metaphorlab.errors import UserError
from metaphorlab.phrases.checking import check_phrases, describe
from metaphorlab.phrases.exports import without_tags
from metaphorlab.phrases.placing import place_targets
from metaphorlab.phrases.reading import read_phrases
from metaphorlab.text.forms import forms_of
from metaphorlab.text.matching import TargetMatcher
from studies import EXAMPLE

LINES = [("Η μητέρα", "έκοψε", "το ψωμί.", "literal"), ("", "Κόβει", "τη φόρα.", "metaphorical")]
CLEAN = [
    ("Η μητέρα έκοψε το ψωμί.", "έκοψε", "κόβω", "literal"),
    ("Κόβει τη φόρα.", "Κόβει", "κόβω", "metaphorical"),
]
PREAMBLE = [["corpus", "user/demo"], ["subcorpus", "-"], ["query", '[lemma="κόβω"]']]
ENOUGH = [[f"Έκοψε {n} φέτες.", n % 2] for n in range(12)]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(rows, name="a.csv", **dialect):
    with open(name, "w", encoding="utf-8", newline="") as file:
        if name.endswith(".jsonl"):
            file.writelines(json.dumps(row) + "\n" for row in rows)
        elif name.endswith(".json"):
            json.dump(rows, file, indent=1)
        else:
            csv.writer(file, **dialect).writerows(rows)
    return name


def placed(source, language="el"):
    phrases = read_phrases(source, language)
    forms = {it.target: forms_of(it.target, language) for it in phrases if it.target}
    place_targets(phrases, TargetMatcher(language, forms), language)
    return phrases


def read(source, language="el"):
    return [
        (it.sentence, it.end and it.sentence[it.start : it.end], it.target, it.label)
        for it in placed(source, language)
    ]


def check(name, language="el"):
    return describe(check_phrases([{"path": name}], [], language)[0])


def test_sketch_engine_concordance():
    rows = [
        ["doc#0", f"τέλος . </s><s> {left}", word, f"{right[:-1]} <g/> . </s><s> Μετά", label]
        for left, word, right, label in LINES
    ]
    header = ["Reference", "Left", "KWIC", "Right", "label"]
    assert read(saved([*PREAMBLE, header, *rows], quoting=csv.QUOTE_ALL)) == CLEAN


@pytest.mark.parametrize(
    "header",
    [
        ["File", "Left Context", "Hit", "Right Context"],
        ["Text ID", "Context before", "Query item", "Context after"],
        ["docname", "pre", "keyword", "post"],
    ],
)
def test_concordances_of_antconc_cqpweb_and_quanteda(header):
    rows = [[*header, "label"], *(["a.txt", *line] for line in LINES)]
    assert read(saved(rows, "a.txt", delimiter="\t")) == CLEAN


def test_a_concordance_with_its_own_headers_or_in_one_column():
    columns = {"left": "A", "keyword": "B", "right": "C"}
    assert read({"path": saved([[*"ABC", "label"], *LINES]), "columns": columns}) == CLEAN
    rows = [[n, sentence, target, label] for n, (sentence, _, target, label) in enumerate(CLEAN)]
    assert read(saved([["Hit", "KWIC", "verb", "label"], *rows])) == CLEAN


def test_tags_are_no_words_and_may_mark_the_target():
    rows = [[f"<s> {a} <coll>{word}</coll> {b} </s>", label] for a, word, b, label in LINES]
    assert read(saved([*PREAMBLE, ["Sentence", "label"], *rows])) == CLEAN
    rows = [["<s> Η <i>μητέρα</i> έκοψε το ψωμί. </s>", 3, 0], ["α < β <γ>", "", 0]]
    assert read(saved([["sentence", "target_index", "label"], *rows])) == [
        CLEAN[0],
        ("α < β <γ>", None, None, "literal"),
    ]


@pytest.mark.parametrize("name", ["all.jsonl", "all.json"])
def test_doccano_labels(name):
    rows = [{"id": 1, "text": "Ένα.", "label": ["literal"]}, {"text": "Δύο.", "label": []}]
    assert [row[3] for row in read(saved(rows, name))] == ["literal", "unlabelled"]
    with pytest.raises(UserError, match="row 1: there are several labels"):
        read(saved([{"text": "Ένα.", "label": ["literal", "metaphorical"]}], name))


def test_doccano_spans():
    text = "  Η μητέρα έκοψε το ψωμί.\n\nΚόβει  τη φόρα. "
    spans = [[11, 16, "literal"], [26, 35, "metaphorical"]]
    entities = [dict(zip(["start_offset", "end_offset", "label"], it, strict=True)) for it in spans]
    for row in ({"text": text, "label": spans}, {"data": text, "entities": entities}):
        assert read(saved([row], "all.jsonl")) == CLEAN
    assert len({phrase.id for phrase in placed("all.jsonl")}) == 2
    with pytest.raises(UserError, match="row 1: the span from 11 to 16 marks no word"):
        read(saved([{"text": "Ένα.", "label": spans}], "all.jsonl"))


def test_marks_over_several_words():
    text = "We met the storm of protest."
    spans = [{"text": text, "label": [[start, 27, "M"]]} for start in (7, 0)]
    tags = [
        {"text": "We met <b>the storm of</b>&nbsp;protest.", "label": "M"},
        {"text": f"<b>{text}</b>", "label": "M"},
    ]
    for rows in (spans, tags):
        found = read(saved(rows, "a.jsonl"), "en")
        assert [row[:2] for row in found] == [(text, "storm"), (text, None)]


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.sampled_from([*"αb .<", "<s>", "</s>", "<b>", "</b>", "<g/>"])), st.data())
def test_a_marked_place_is_always_a_character_of_the_sentence(parts, data):
    text = "".join(parts).strip() or "α"
    pieces = [found.start() for found in re.finditer(r"\S+", text)]
    sentence, start = without_tags(text, data.draw(st.sampled_from([None, *pieces])))
    assert start is None or sentence[start].strip()


def test_as_r_writes_it():
    rows = [[1, "Ένα.", "literal", "NA", "NA"], [2, "Δύο.", "NA", "NA", "NA"]]
    header = ["sentence", "label", "target", "target_index"]
    for top in (["", *header], header):
        assert read(saved([top, *rows])) == [
            ("Ένα.", None, None, "literal"),
            ("Δύο.", None, None, "unlabelled"),
        ]
    assert read({"path": "a.csv", "labels": {"NA": "borderline"}})[1][3] == "borderline"


def test_a_hidden_worksheet_is_read_only_by_name():
    with xlsxwriter.Workbook("a.xlsx") as book:
        draft, final = book.add_worksheet("draft"), book.add_worksheet("final")
        for number, row in enumerate([["sentence", "label"], *ENOUGH]):
            draft.write_row(number, 0, [row[0], 1] if number else row)
            final.write_row(number, 0, [*row, "notes"])
        final.activate()
        draft.hide()
    assert check("a.xlsx").startswith("a.xlsx [final]: 12 labelled (6 metaphorical)")
    assert {row[3] for row in read({"path": "a.xlsx", "sheet": "draft"})} == {"metaphorical"}


def test_opendocument_with_a_verb_merged_over_its_rows():
    def row(*cells):
        return f"<table:table-row>{''.join(cells)}</table:table-row>"

    def cell(text, more=""):
        inside = f'office:value-type="string" {more}><text:p>{text}</text:p>'
        return f"<table:table-cell {inside}</table:table-cell>"

    gap = '<table:table-cell table:number-columns-repeated="2"/>'
    rows = [
        '<table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row>',
        row(gap, *map(cell, ["verb", "sentence", "label"])),
        row(gap, cell("κόβω", 'table:number-rows-spanned="2"'), cell(CLEAN[0][0]), cell("L")),
        row(gap, "<table:covered-table-cell/>", cell(CLEAN[1][0]), cell("M")),
    ]
    Path("a.ods").write_bytes(ods(rows))
    assert read("a.ods") == CLEAN
    assert len(phrases_of(Path("a.ods"), "el")) == 2


def test_a_row_for_each_word_as_melbert_has_it():
    rows = [[int(at == 2), f"Firm {n} cut its rates .", at] for n in range(12) for at in range(6)]
    name = saved([["label", "sentence", "w_index"], *rows], "a.tsv", delimiter="\t")
    assert read(name, "en")[4] == ("Firm 0 cut its rates .", "rates", "rate", "literal")
    assert "target_index = 'w_index'" in check(name, "en")
    with pytest.raises(UserError, match=r"72 of 72 rows repeat a sentence.*target_index: HEADER"):
        check(saved([["label", "sentence", "place"], *rows]), "en")


@pytest.mark.parametrize("number", ["{}", "s{}"])
def test_sentence_numbers_are_no_sentences(number):
    rows = [[number.format(n), "κόβω", n % 2] for n in range(12)]
    with pytest.raises(UserError, match=r"12 of 12 sentences in the column 'sentence' have no w"):
        check(saved([["sentence", "lemma", "metaphor"], *rows]))


def test_the_wrong_language_is_named():
    with pytest.raises(UserError, match=r"not found in \d+ of 200 sentences.*`language: en`"):
        check(str(EXAMPLE / "phrases.tsv"), "en")
    rows = [[*row, "κόβω" if at > 4 else "ανοίγω"] for at, row in enumerate(ENOUGH)]
    assert "12 labelled" in check(saved([["sentence", "label", "verb"], *rows]))


def test_a_target_is_found_again_in_an_edited_sentence():
    rows = [
        ["Άνοιξε την και μπες.", 2],
        ["Τώρα άνοιξε.", 5],
        ["Άνοιξε το ένα, μετά άνοιξε και το άλλο.", 5],
        ["Ύστερα μπήκε και κάθισε.", 2],
        ["Το ανοιγόκλεισε και άνοιξε.", 1],
    ]
    rows = [[*row, "ανοίγω", 0] for row in rows]
    phrases = placed(saved([["sentence", "target_index", "target", "label"], *rows]))
    assert [(it.start, it.doubtful) for it in phrases] == [
        (0, False),
        (5, False),
        (20, False),
        (13, True),
        (3, False),
    ]
