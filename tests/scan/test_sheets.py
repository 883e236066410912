import shutil
from html import escape

import openpyxl
import pandas as pd
import pytest
from archives import ods
from scan.desk import Desk, Timid, dealt, sentences

from metaphorlab.concordance.sample import current_sample
from metaphorlab.config.study import parse_study
from metaphorlab.errors import UserError
from metaphorlab.phrases.labels import CLASSES, SET_ASIDE
from metaphorlab.phrases.reading import read_phrases
from metaphorlab.scan.exclusions import Exclusions
from metaphorlab.scan.workbook import LABELS

TEXTS = dealt(sentences("cut", 200, 100) + sentences("opens", 100, 50))


def test_a_single_hit_makes_a_sheet(tmp_path):
    desk = Desk(tmp_path, {"a.txt": ["She cut the bread."]})
    assert "1 sentence," in desk.ask()
    assert len(read_phrases(desk.sheet(1), "en")) == 1


def test_a_sheet_highlights_the_target_and_keeps_text_as_text(tmp_path):
    texts = [
        "=1+1",
        '=HYPERLINK("x") "cut" <b>&\x07',
        "http://example.org",
        "Cut",
        "It opens",
    ]
    desk = Desk(tmp_path, {"=a.txt": texts})
    desk.ask()
    book = openpyxl.load_workbook(desk.sheet(1), rich_text=True)
    sheet = book.worksheets[0]
    assert book.sheetnames == ["sentences", "guide"]
    assert [cell.value for cell in sheet[1]][:9] == (
        [
            "id",
            "target",
            "before",
            "sentence",
            "after",
            "label",
            "notes",
            "target_index",
            "document",
        ]
    )
    assert not [
        cell for row in sheet.rows for cell in row if cell.data_type == "f" or cell.hyperlink
    ]
    bold = [
        part.text
        for cell in sheet["D"][1:]
        for part in cell.value
        if hasattr(part, "font") and part.font.b
    ]
    assert sorted(bold) == ["cut", "opens"]
    [validation] = sheet.data_validations.dataValidation
    assert (str(validation.sqref), validation.formula1) == ("F2:F4", f'"{",".join(LABELS)}"')
    assert set(LABELS) == {*CLASSES, *SET_ASIDE}
    read = {phrase.sentence: phrase.target_index for phrase in read_phrases(desk.sheet(1), "en")}
    assert read == {texts[1][:-1]: 1, "Cut": 0, "It opens": 1}


def test_targets_take_turns_and_rows_carry_their_weights(tmp_path):
    desk = Desk(tmp_path, TEXTS)
    said = desk.ask(per_target=10)
    rows = desk.rows(1)
    assert rows["target"].tolist() == ["cut", "open"] * 10
    assert rows["weight"].tolist() == [20, 10] * 10
    assert set(rows["sample"]) == {"random"}
    assert set(rows["id"]) < set(pd.read_parquet(desk.found[0])["id"])
    assert f'phrases: ["{desk.sheet(1)}"]' in said


def test_the_seed_decides_the_sample(tmp_path):
    def sample(name, seed):
        (tmp_path / name).mkdir()
        desk = Desk(tmp_path / name, TEXTS)
        desk.ask(seed=seed)
        return desk.rows(1)["id"].tolist()

    assert sample("a", 1) == sample("b", 1) != sample("c", 2)


def test_asking_again_points_to_the_current_sheet_and_touches_nothing(tmp_path):
    desk = Desk(tmp_path, TEXTS)
    desk.ask()
    work = desk.fill(1).read_bytes()
    shutil.copy(desk.sheet(1), desk.sheets / "sheet-01 (copy).xlsx")
    (desk.sheets / "~$sheet-01.xlsx").write_bytes(b"open in Excel")
    assert desk.ask().startswith(f"The current sheet is {desk.sheet(1)}")
    assert desk.sheet(1).read_bytes() == work
    assert len(list(desk.sheets.glob("*.xlsx"))) == 3


def save_as_ods(table, path):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = (
        f"<table:table-row>{''.join(cell.format(escape(str(it))) for it in row)}</table:table-row>"
        for row in [table.columns, *table.astype(object).fillna("").to_numpy()]
    )
    path.write_bytes(ods(rows))


def test_a_sheet_saved_as_ods_is_still_the_current_one(tmp_path):
    desk = Desk(tmp_path, TEXTS)
    desk.ask(per_target=10)
    save_as_ods(first := desk.rows(1), saved := desk.sheet(1).with_suffix(".ods"))
    desk.sheet(1).unlink()
    assert desk.ask(per_target=10).startswith(f"The current sheet is {saved}")
    shown = current_sample(
        parse_study({"language": "en", "annotation": {"folder": str(saved.parent)}})
    )
    assert [row["id"] for row in shown["rows"]] == first["id"].tolist()
    desk.ask(per_target=100)
    assert not set(desk.rows(2)["sentence"]) & set(first["sentence"])


def test_the_next_sheet_adds_doubtful_sentences_and_repeats_none(tmp_path):
    desk = Desk(tmp_path, TEXTS)
    desk.ask(per_target=20)
    first, own = desk.rows(1), tmp_path / "own.csv"
    typed = [text.upper() for text in sentences("cut", 60, 100)]
    pd.DataFrame({"Πρόταση": typed, "label": "metaphorical"}).to_csv(own, index=False)
    desk.list(shutil.move(desk.fill(1, rows=15), tmp_path / "moved.xlsx"), own)
    assert "20 drawn at random and 20 chosen" in desk.ask(per_target=20, detector=Timid())
    second = desk.rows(2)
    assert not set(second["sentence"].str.upper()) & {*first["sentence"].str.upper(), *typed}
    assert second["sample"].tolist() == ["random"] * 20 + ["chosen"] * 20
    doubt = (second["sentence"].map(Timid.probability) - 0.5).abs()
    assert doubt[20:].mean() < doubt[:20].mean() / 2
    assert second["weight"][20:].isna().all()


def test_every_sentence_comes_once_until_none_is_left(tmp_path):
    desk = Desk(tmp_path, dealt(sentences("cut", 25, 10) * 2))
    for number in 1, 2, 3:
        said = desk.ask(per_target=10, detector=Timid())
        desk.list(*(desk.fill(each + 1) for each in range(number)))
    assert "few new sentences for: " in said and "open (0)" in said
    handed_out = pd.concat([desk.rows(number) for number in (1, 2, 3)])["sentence"]
    assert sorted(handed_out) == sorted(sentences("cut", 25, 10))
    assert desk.ask(per_target=10, detector=Timid()).startswith("No new sheet")


def test_a_sentence_does_not_come_again_for_another_of_its_hits(tmp_path):
    desk = Desk(tmp_path, dealt([f"She cut and opens the box {n}." for n in range(30)]))
    desk.ask(per_target=8)
    desk.ask(per_target=8, seed=2)
    assert not set(desk.rows(1)["sentence"]) & set(desk.rows(2)["sentence"])


def test_nothing_to_draw_from_is_an_error(tmp_path):
    with pytest.raises(UserError, match="no use of cut, open that is not excluded"):
        Desk(tmp_path, TEXTS).ask(exclusions=Exclusions(documents=("texts",)))


def test_copies_that_differ_in_punctuation_are_shown_once(tmp_path):
    desk = Desk(tmp_path, {"a.txt": ["Then we cut it", "Then, we cut it", "They cut it"]})
    desk.ask()
    assert len(desk.rows(1)) == 2
