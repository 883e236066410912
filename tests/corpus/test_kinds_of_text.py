"""What a linguist's folder holds besides prose: each kind is read for its words, or named."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from metaphorlab.corpus.formats import format_of
from metaphorlab.corpus.remarks import describe_texts, write_skipped
from metaphorlab.corpus.sources import survey
from metaphorlab.errors import UserError
from metaphorlab.text.paragraphs import split_paragraphs

SAMPLES = Path(__file__).with_name("samples")
CUT = "Η υπουργός έκοψε τις συντάξεις."


@pytest.fixture
def sample(folder):
    return lambda name: shutil.copytree(SAMPLES / name, folder, dirs_exist_ok=True)


def checked(language="el"):
    return describe_texts(survey([{"path": "texts"}], ["out"]), language)


def warnings_of(corpus, caplog):
    found = survey([{"path": "texts"}], ["out"])
    write_skipped(corpus.paths, found.skipped, found.inventory, "out/skipped.tsv")
    return [record.message for record in caplog.records if record.levelname == "WARNING"]


@pytest.mark.parametrize(
    ("name", "sentences"),
    [
        ("gutenberg", ["Έκοψε το ψωμί."]),
        ("vertical", [CUT] * 4),
        ("word-tag", [CUT, "Πρέπει να τις λύσεις μόνος.", CUT]),
        (
            "subtitles-srt",
            ["Η είδηση αυτή μου έκοψε τα πόδια, Μαρία.", "Μπορείς να τις λύσεις μόνος σου;"],
        ),
        ("parlamint", [CUT, "Ευχαριστώ.", "Δεν κόψαμε τίποτα.", CUT, "Ευχαριστώ."]),
    ],
)
def test_only_the_words_are_read(name, sentences, sample, build):
    sample(name)
    assert build().text == sentences


@pytest.mark.parametrize(
    ("name", "reasons"),
    [
        ("elan-textgrid", {"s.eaf": "ELAN", "s.TextGrid": "Praat"}),
        ("ocr-xml", {"alto.xml": "OCR", "page.xml": "OCR"}),
        ("transcripts", {"s.cha": "CHAT", "timed.cha": "CHAT", "ca.txt": "conversation"}),
        ("wikipedia-dump", {"elwiki-pages-articles.xml": "WikiExtractor"}),
        ("parlamint", {"s-meta.tsv": "metadata", "listPerson.xml": "metadata"}),
    ],
)
@pytest.mark.parametrize("added", ["", ".txt"])
def test_other_formats_are_named(name, reasons, added, sample, folder, build, caplog):
    sample(name)
    for file in reasons:
        (folder / file).rename(folder / (file + added))
    (folder / "prose.txt").write_text(CUT, "utf-8")
    corpus = build()
    assert set(corpus.skipped) == {f"texts/{file}{added}" for file in reasons}
    for said in (checked()[0].splitlines(), warnings_of(corpus, caplog)):
        for file, reason in reasons.items():
            assert any(file in line and reason in line for line in said)


def test_broken_words_are_joined(sample, build):
    sample("pdf-hyphens")
    corpus = build()
    whole = [
        it for it, text in zip(corpus.document, corpus.text, strict=True) if "έκοψε τις" in text
    ]
    assert len(set(whole)) == 5
    assert len(corpus.text) == 9


def test_dashes_and_compounds_are_not(folder, build):
    (folder / "a.txt").write_text(text := "Ήρθε -όπως είπε- και έφυγε -λέει η μια- ως το πρωί.")
    assert build().text == [text]
    (folder / "a.txt").write_text(text := "Both pre- and post-war, in- or outside.")
    assert build(language="en").text == [text]


def test_spaced_paragraphs_and_numbered_verse_stay_apart():
    verse = "Το φως της μέρας έσβησε νωρίς στην πόλη\n\n12\n\nκαι βγήκαν οι άνθρωποι στους δρόμους."
    assert split_paragraphs(verse) == verse.split("\n\n")


def test_garbled_and_foreign_files_are_named(sample, folder, build, caplog):
    sample("mojibake")
    (folder / "greek-page.txt").write_text(CUT.encode().decode("cp1253", "ignore"), "utf-8")
    (folder / "english.txt").write_text("She cut the bread.")
    (folder / "preface.txt").write_text(f"{'A long preface. ' * 9}\n" * 200 + f"{CUT}\n" * 200)
    names = ", ".join(f"texts/{it}.txt" for it in ["double", "english", "greek-page", "latin1"])
    assert f"look at {names}: no words of the study's language (el)" in checked()[0]
    (warning,) = warnings_of(build(), caplog)
    assert f"{names}: no words" in warning


def test_strays_make_no_warning(folder, build, caplog):
    for name in ["a.txt", ".DS_Store", "Thumbs.db", "~$a.docx", "README.md", "desktop.ini"]:
        (folder / name).write_text(CUT, "utf-8")
    (folder / "page.html").write_text(
        '<!doctype html><meta name="generator" content="metaphorlab">'
    )
    assert warnings_of(build(), caplog) == []
    assert checked()[1] == 0


def test_one_text_in_two_formats_is_questioned(folder, build, caplog):
    (folder / "a.txt").write_text(CUT, "utf-8")
    (folder / "a.html").write_text(f"<p>{CUT}</p>", "utf-8")
    assert "texts/a.html, texts/a.txt: one name" in warnings_of(build(), caplog)[0]


def test_check_refuses_a_folder_of_unreadable_documents(folder):
    (folder / "a.docx").write_bytes(b"PK\3\4 cut short")
    with pytest.raises(UserError, match=r"(?s)no text to read.*a\.docx: damaged"):
        checked()


WORDS = CUT.replace(".", " .").split()
OTHER_SPELLINGS = {
    "treetagger.txt": "".join(f"{word}\tX\t<unknown>\n" for word in WORDS),
    "treetagger.tsv": "".join(f"{word}\tX\tx\r\n" for word in WORDS),
    "features.txt": '<doc id="1" title="t">\r' + "".join(f"{word}\tA=1 B=2\r" for word in WORDS),
    "numbered.conll": "".join(f"{n}\t{word}\tx\tX\n" for n, word in enumerate(WORDS, 1)),
    "words-only.xml": "<doc>\n<s>\n" + "\n".join(WORDS) + "\n</s>\n</doc>\n",
    "glued.vert": '<doc title="a > b">\n<s>\nΗ\nυπουργός\nέκο\n<g/>\nψε\nτις\nσυντάξεις\n.\n',
    "claws.txt": "<s> " + " ".join(f"{word}_NN1" for word in WORDS) + " </s>",
    "a.vtt": "WEBVTT\n\nNOTE σχόλιο\n\nένα\n00:01.000 --> 00:02.000 align:start\n"
    "<v Άννα>Η υπουργός\n\nδύο\n00:02.000 --> 00:03.000\n[γέλια] έκοψε τις συντάξεις.\n",
    "rolling.vtt": "WEBVTT\n\n00:00:01.000 --> 00:00:02.000\n \nΗ<00:00:01.500><c> υπουργός</c>\n\n"
    "00:00:02.000 --> 00:00:02.010\nΗ υπουργός\n \n\n"
    "00:00:02.010 --> 00:00:04.000\nΗ υπουργός\nέκοψε τις συντάξεις.\n",
    "srt.txt": "1\r\n00:00:01,000 --> 00:00:02,000\r\n{\\an8}ΑΝΝΑ: Η υπουργός...\r\n\r\n"
    '2\r\n00:00:09,000 --> 00:00:10,000\r\n<font color="red">...έκοψε τις συντάξεις.</font>\r\n',
    "a.sub": "{1}{50}Η υπουργός|έκοψε\n{51}{99}τις συντάξεις.\n",
    "a.sbv": "0:00:01.000,0:00:02.000\nΗ υπουργός\n\n0:00:02.000,0:00:03.000\nέκοψε τις συντάξεις.",
    "a.ass": "[Script Info]\nScriptType: v4.00+\n\n[V4+ Styles]\n\n[Events]\n"
    "Comment: 0,0:00:00.00,0:00:01.00,Default,,0,0,0,,Σχόλιο\n"
    "Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\\i1}Η υπουργός\\Nέκοψε τις συντάξεις.\n",
    "a.ana.xml": '<TEI xml:id="ParlaMint-GR_1"><text><head>Συνεδρίαση</head><u xml:id="u1"><seg><s>'
    + "".join(f"<w>{word}</w>\n" for word in WORDS[:-2])
    + '<w join="right">συντάξεις</w>\n<pc>.</pc></s></seg></u></text></TEI>',
}


@pytest.mark.parametrize("name", OTHER_SPELLINGS)
def test_as_other_programs_write_them(name, folder, build):
    (folder / name).write_bytes(OTHER_SPELLINGS[name].encode())
    assert build().text == [CUT]


@pytest.mark.parametrize("top", ["", "Ομιλίες, 2020\n\nid{0}text\n"])
@pytest.mark.parametrize(("mark", "quote"), [("\t", ""), (",", '"'), (",", ""), (";", '"')])
def test_parlamint_as_a_spreadsheet_saves_it(top, mark, quote, folder, build):
    speech, name = "Ναι, ήρθε; Όχι.", "ParlaMint-GR_2020-01-01-S1.u1"
    row = f"{quote}{name}{quote}{mark}{quote}{speech} [[Γέλια]]{quote}\n"
    (folder / "a.txt").write_text(top.format(mark) + row, "utf-8")
    (folder / "b.txt").write_text(f"{top.format(mark)}Text_ID{mark}ID{mark}Title\n{row}", "utf-8")
    corpus = build()
    assert (" ".join(corpus.text), set(corpus.document)) == (speech, {f"texts/a.txt#{name}"})
    assert "metadata" in corpus.skipped["texts/b.txt"]


def test_speeches_and_texts_are_documents(sample, build):
    sample("parlamint")
    sample("vertical")
    named = {"s.txt#Corpus-GR_2020-01-01-S1.u2", "sketch-title.vert#d1", "parlamint-like.vert#u1"}
    assert {f"texts/{name}" for name in named} < set(build().document)


@pytest.mark.parametrize(
    "text",
    [
        "ΑΝΝΑ: Έκοψες το ψωμί; (γελά)\nΝΙΚΟΣ: Ναι [σιγά], το έκοψα.\n",
        "Άννα:\tΈκοψες το ψωμί;\nΝίκος:\tΝαι, το έκοψα.\nΆννα:\tΚαλά έκανες.",
        "<doc>\n1\tΈκοψε το ψωμί.\n2\tΚαλά έκανε.\n</doc>",
        "Φως\nνερό\nχώμα\nκαι\nσιωπή.\n",
        "\tΦως\n\tνερό\n\tχώμα\n",
        "Αυτός/ή ήρθε στις 3/4/2020 και/ή έφυγε με το TCP/IP.",
        "1\n\n12:30 ήταν η ώρα --> αργά.",
        "<Ο τίτλος>\nΤο κείμενο αρχίζει εδώ.",
        "(Α (Β μέρος)) Το κείμενο αρχίζει εδώ.",
        "[Σημείωση] {1} Το κείμενο αρχίζει εδώ.",
        "Τα σώματα\nParlaMint-GR, ParlaMint-ES και άλλα.",
        "@maria καλημέρα, τι κάνεις;",
    ],
)
def test_odd_prose_is_prose(text):
    assert format_of("a.txt", text.encode()) == "text"


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(
        st.from_regex(r"[α-ωa-z]{1,9}( [α-ωa-z]{1,9}){1,6}[.,;:]?", fullmatch=True), min_size=1
    )
)
def test_lines_of_words_are_prose_and_lose_no_word(lines):
    text = "\n\n".join(lines)
    assert format_of("a.txt", text.encode()[:4096]) == "text"
    assert " ".join(split_paragraphs(text)).split() == text.split()


@pytest.mark.parametrize(
    ("language", "text", "encoding"),
    [("pl", "Zażółć gęślą jaźń.", "iso8859_2"), ("ru", "Она открыла окно.", "koi8_r")],
)
def test_code_pages(language, text, encoding, folder, build):
    (folder / "a.txt").write_bytes(text.encode(encoding))
    assert build(language=language).text == [text]


def test_naming_the_encoding(folder, build):
    (folder / "a.txt").write_bytes("Ж".encode("cp866"))
    (folder / "b.txt").write_text(CUT, "utf-8")
    assert build(encoding="cp866").text == ["Ж", CUT]
