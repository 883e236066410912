import bz2
import gzip
import io
import json
import lzma
import os
import tarfile
from itertools import pairwise

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from archives import zipped

from metaphorlab.corpus import streams
from metaphorlab.corpus.readers import blocks
from metaphorlab.corpus.streams import zstd
from metaphorlab.errors import UserError

SENTENCES = ["Η Άννα άνοιξε την πόρτα.", "Έξω έβρεχε, όπως πάντα."]
A, B = SENTENCES
TEXT = f"{A}\n{B}\n"
MANY = [f"Η πρόταση {number} τελειώνει εδώ πέρα." for number in range(3000)]


def tarred(members):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w") as archive:
        for name, data in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return buffer.getvalue()


def parquet(texts):
    pq.write_table(pa.table({"text": texts}), buffer := io.BytesIO(), row_group_size=100)
    return buffer.getvalue()


def jsonl(texts):
    return "".join(json.dumps({"text": text}) + "\n" for text in texts).encode()


def wiki(texts):
    documents = (f'<doc id="{n}" url="u" title="t">\n{t}\n\n</doc>\n' for n, t in enumerate(texts))
    return "".join(documents).encode()


def numbered(texts):
    return "".join(f"{number}\t{text}\n" for number, text in enumerate(texts, 1)).encode()


TEI = """<?xml version="1.0" encoding="{}"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>Τίτλος</title></teiHeader><text><body>
<p><persName>Η Άννα</persName> <hi>ά</hi>νοιξε<note>Σημείωση.</note> την
   <choice><sic>πόρατ</sic><corr>πόρτα</corr></choice>.</p>
<lg><l>Έξω έ-<lb break="no"/> βρεχε,</l><l>όπως πάντα.</l></lg></body></text></TEI>"""

SAVED = {
    "no-suffix": TEXT.encode(),
    **{f"{e}.txt": TEXT.encode(e) for e in ["utf-8-sig", "utf-16", "cp1253", "iso8859_7"]},
    "cr.txt": TEXT.replace("\n", "\r").encode(),
    "a.txt.gz": gzip.compress(TEXT.encode("utf-16")),
    "a.txt.bz2": bz2.compress(TEXT.encode()),
    "a.txt.xz": lzma.compress(TEXT.encode()),
    "a.txt.zst": zstd.compress(TEXT.encode()),
    "a.jsonl": jsonl([A, None, B]),
    "wiki_00": wiki(SENTENCES),
    "wiki_01": jsonl(SENTENCES),
    "a.parquet": parquet(SENTENCES),
    "a.csv": f'id,text,year\n1,{A},1990\n\n2,"{B}",1991\n'.encode(),
    "lines.csv": f'text,year\n"{A}\n\n{B}",1990\n'.encode(),
    "bare.csv": f"text\n{TEXT}".encode(),
    "excel.csv": f"Κείμενα;\r\nΚΕΙΜΕΝΟ;Έτος\r\n{A};1\r\n;\r\n{B};2\r\n".encode("cp1253"),
    "a.tsv": f"Text \tid\n{A}\t1\n{B}\t2\n".encode("utf-16"),
    "tei.xml": TEI.format("utf-8").encode(),
    "legacy.xml": TEI.format("windows-1253").encode("cp1253"),
    "other.xml": f"<all><one>{A}</one><two>Έξω <x>έβρεχε</x>, όπως πάντα.</two></all>".encode(),
    "a.zip": zipped({"b.txt.gz": gzip.compress(B.encode()), "a.txt": A, "__MACOSX/._a": "x"}),
    "a.tar": tarred({"a.parquet": parquet([A]), "b.txt": B.encode("cp1253")}),
    "leipzig.tar.gz": gzip.compress(
        tarred({"n/n-words.txt": b"1\tword\t9\n", "n/n-sentences.txt": numbered(SENTENCES)})
    ),
    "Κεφάλαιο {1} [α] 'ένα' \"δύο\".txt": TEXT.encode(),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_format_gives_the_same_sentences(name, folder, build):
    (folder / name).write_bytes(SAVED[name])
    corpus = build(f"texts/{name}")
    assert corpus.text == SENTENCES
    assert corpus.tokens[0] == ["η", "άννα", "άνοιξε", "την", "πόρτα"]
    assert all(document.startswith(f"texts/{name}") for document in corpus.document)


def test_a_mixed_folder_with_strays(folder, build):
    strays = {
        ".DS_Store": b"\0\0\0\1Bud1",
        "paper.pdf": b"%PDF-1.4 words",
        "renamed.txt": b"%PDF-1.4 words",
        "noise.dat": bytes(range(256)),
        "empty.txt": b"",
        "authors.csv": b"name,year\nAnna,1990\n",
    }
    for name, data in (SAVED | strays).items():
        (folder / name).write_bytes(data)
    os.mkfifo(folder / "pipe")
    (folder / "loop").symlink_to(".")
    corpus = build()
    assert corpus.text == SENTENCES * len(SAVED)
    inside = ["a.zip/__MACOSX/._a", "leipzig.tar.gz/n/n-words.txt"]
    assert set(corpus.skipped) == {f"texts/{name}" for name in [*strays, "pipe", *inside]}


def test_documents_and_positions(folder, build):
    (folder / "a.jsonl").write_text(
        "\n".join(json.dumps({"id": name, "text": TEXT}) for name in ["x", "y", "x"])
    )
    (folder / "b").write_bytes(wiki(["Ένα &amp; <br>δύο."]))
    corpus = build()
    assert corpus.document == [*(f"texts/a.jsonl#{name}" for name in "xxyyxx"), "texts/b#0"]
    assert corpus.position == [0, 1, 0, 1, 2, 3, 0]
    assert corpus.text[-1] == "Ένα & δύο."
    assert corpus.statistics["documents"] == 3


def test_an_unpaired_quotation_mark_loses_no_row(folder, build):
    (folder / "a.tsv").write_text(f'id\ttext\n1\t"{A}\n2\tnull\n3\t{B}"\n', "utf-8")
    assert build().text == [f'"{A}', "null", f'{B}"']


def test_naming_the_column(folder, build):
    (folder / "a.csv").write_text(f"n,tweet\n1,{A}\n", "utf-8")
    with pytest.raises(UserError, match=r"(?s)no words.*a\.csv.*n, tweet.*column"):
        build()
    assert build(column="tweet").text == [A]


LINES = "\n".join(MANY).encode()
DIVIDED = {
    "a.txt": LINES,
    "a.txt.gz": gzip.compress(LINES, 0),
    "a.jsonl": jsonl(MANY),
    "a.parquet": parquet(MANY),
    "wiki_00": wiki(["\n".join(MANY[start : start + 30]) for start in range(0, 3000, 30)]),
    "n-sentences.txt": numbered(MANY),
    "a.zip": zipped(
        {"a.txt": "\n".join(MANY[:2000]), "b.txt": "\n".join(MANY[2000:]).encode("utf-16")}
    ),
    "a.tar": tarred({"a.jsonl": jsonl(MANY[:2999]), "b.txt": MANY[-1].encode()}),
    "a.tgz": gzip.compress(tarred({"a.txt": LINES}), 0),
}


@pytest.mark.parametrize("name", DIVIDED)
def test_one_file_shared_by_shards(name, folder, build, monkeypatch):
    (folder / name).write_bytes(DIVIDED[name])
    whole = build()
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 5000)
    divided = build(shards=7)
    assert sum(size > 0 for size in divided.sizes) > 1
    assert divided.text == whole.text == MANY
    assert divided.document == whole.document
    assert divided.statistics == whole.statistics
    places = zip(divided.document, divided.position, strict=True)
    assert all(a[0] != b[0] or a[1] < b[1] for a, b in pairwise(places))


TAR = tarred({"a.txt": b"A word." * 200, "b.txt": b"Another."})
DAMAGED = {
    "a.txt.gz": gzip.compress(LINES)[:-200],
    "a.txt.bz2": bz2.compress(LINES)[:-20],
    "a.txt.xz": lzma.compress(LINES)[:-20],
    "a.txt.zst": zstd.compress(LINES)[:-20],
    "a.zip": SAVED["a.zip"][:-30],
    "in-member.tar": TAR[:1000],
    "between-members.tar": TAR[:2048],
    "a.tar.gz": gzip.compress(TAR)[:-4],
    "a.parquet": parquet(MANY)[:-20],
    "a.xml": SAVED["tei.xml"][:-20],
}


@pytest.mark.parametrize("name", DAMAGED)
def test_a_truncated_file_is_named(name, folder, build):
    (folder / name).write_bytes(DAMAGED[name])
    with pytest.raises(UserError, match=f"^texts/{name} is "):
        build()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", LINES + b"\n\xff" + A.encode()),
        ("a.jsonl", jsonl(MANY) + b'{"text": "cut'),
        ("a.csv", b"text,year\n" + b"one,1\n" * 2999 + b"one, two,1\n"),
        ("a.conllu", b"\n" * 3000 + b"1 word\n"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_named(name, data, folder, build, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 5000)
    (folder / name).write_bytes(data)
    with pytest.raises(UserError, match=f"texts/{name}, line 3001:"):
        build(shards=2)


@pytest.mark.parametrize("name", ["a.txt.gz", "a.zip", "a.tgz", "nested.zip"])
def test_the_limit_on_expansion(name, folder, build, monkeypatch):
    monkeypatch.setattr(streams, "ALWAYS_ALLOWED_BYTES", 2**20)
    data = b"a a\n" * 2**20
    pack = {
        "a.txt.gz": lambda: gzip.compress(data),
        "a.zip": lambda: zipped({"a.txt": data}),
        "a.tgz": lambda: gzip.compress(tarred({"a.txt": data})),
        "nested.zip": lambda: zipped({"a.txt.gz": gzip.compress(data)}),
    }
    (folder / name).write_bytes(pack[name]())
    with pytest.raises(UserError, match=f"{name} unpacks to over 200 times"):
        build()


def test_the_limit_on_a_line(folder, build, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 100)
    monkeypatch.setattr(blocks, "MAX_LINE_BYTES", 1000)
    (folder / "a.txt").write_text("word " * 1000)
    with pytest.raises(UserError, match=r"a\.txt has a line of over"):
        build()


def test_no_member_is_written_anywhere(folder, build, tmp_path):
    (folder / "a.tar").write_bytes(
        tarred({"../up.txt": A.encode(), f"{tmp_path}/top.txt": B.encode()})
    )
    assert build().text == SENTENCES
    assert not list(tmp_path.rglob("*.txt"))
    assert not (tmp_path.parent / "up.txt").exists()


def test_xml_loads_no_external_entity(folder, build, tmp_path, server):
    (tmp_path / "private").write_text("private")
    (folder / "a.xml").write_text(
        f'<!DOCTYPE p SYSTEM "{server.url}/a.dtd" [<!ENTITY own "two">'
        f'<!ENTITY file SYSTEM "{(tmp_path / "private").as_uri()}">]>'
        "<p>one &file; &own; caf&eacute;</p>"
    )
    assert build().tokens == [["one", "two", "café"]]
    assert not server.requests
