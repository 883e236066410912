"""Word, OpenDocument, RTF, HTML, EPUB and PDF, with the apparatus that their programs write."""

import gzip

import pytest
from archives import zipped

from metaphorlab.detector.prediction_input import file_phrases, stream_phrases
from metaphorlab.errors import UserError

SENTENCES = ["The Title", "She opened the door and went out.", "First cell", "Second cell"]


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


BOX = f"<w:txbxContent><w:p>{run('First cell')}</w:p></w:txbxContent>"
WORD = f"""<w:document xmlns:w="urn:w" xmlns:mc="urn:mc"><w:body>
<w:p><w:pPr><w:pStyle w:val="TOC1"/></w:pPr>{run("The Title 1")}</w:p>
<w:p>{run("The Title", '<w:vanish w:val="0"/>')}{run(" hidden", "<w:vanish/>")}</w:p>
<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run("She o")}<w:r><w:softHyphen/></w:r>
  <w:ins>{run("pened ")}</w:ins><w:del><w:r><w:delText>shut </w:delText></w:r></w:del></w:p>
<w:p><w:moveFrom>{run("out ")}</w:moveFrom><w:r><w:instrText>ADDIN cite</w:instrText></w:r>
  <w:hyperlink>{run("the door")}</w:hyperlink>{run("2", '<w:vertAlign w:val="superscript"/>')}
  <w:r><mc:AlternateContent><mc:Choice><w:posOffset>9</w:posOffset>{BOX}</mc:Choice>
  <mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent></w:r>
  <w:r><w:footnoteReference/><w:br/></w:r>{run("and went out.")}</w:p>
<w:tbl><w:tr><w:tc><w:p>{run("Second cell")}</w:p></w:tc></w:tr></w:tbl></w:body></w:document>"""
OPENDOCUMENT = """<o:document xmlns:o="urn:o" xmlns:t="urn:t"
o:mimetype="application/vnd.oasis.opendocument.text"><o:meta>Writer</o:meta><o:body><o:text>
<t:tracked-changes><t:p>shut</t:p></t:tracked-changes><t:h>The Title</t:h>
<t:p>She<t:s/>o<t:span>pened</t:span><t:note><t:note-citation>1</t:note-citation><t:p>A note.</t:p
></t:note> the door<o:annotation><t:p>Why?</t:p></o:annotation> and went out.</t:p>
<t:table><t:p>First cell</t:p><t:p>Second cell</t:p></t:table></o:text></o:body></o:document>"""
RTF = (
    r"{\rtf1\ansi{\header Head\par}The Title\par She {\deleted shut }opened{\*\footnote A note.} "
    r"the door\line and went out.\par\trowd First cell\cell Second cell\cell\row}"
)
HTML = """<!-- saved --><!DOCTYPE html><html><head><title>Site</title><style>p {}</style></head>
<body class="sidebar"><header>Site</header><nav>Home</nav><div class="cookie-notice">Agree</div>
<ul><li><a href="/a">News</a> | <a href="/b">Sport</a></ul><h1><a href="/t">The Title</a></h1>
<p>She <b>o</b>pe&shy;ned<sup><a href="#n">[1]</a></sup> the&nbsp;<a href="/d">door</a><br>
<script>let a = "<p>"</script>and went<!-- no --> out.<p hidden>Hidden<footer>Rights</footer>
</body></html><table><td>First cell<td>Second cell</table>"""
CHAPTER = (
    '<?xml version="1.0"?><html xmlns:epub="urn:e"><head><title/></head><body>{}</body></html>'
)
EPUB = {
    "mimetype": "application/epub+zip",
    "META-INF/container.xml": '<container><rootfile full-path="o/c.opf"/></container>',
    "o/c.opf": """<package><manifest><item id="a" href="a.html" media-type="application/xhtml+xml"/>
        <item id="n" href="n.html" properties="nav" media-type="application/xhtml+xml"/>
        <item id="z" href="z%201.html" media-type="application/xhtml+xml"/></manifest>
        <spine><itemref idref="n"/><itemref idref="z"/><itemref idref="a"/></spine></package>""",
    "o/n.html": CHAPTER.format("Contents"),
    "o/a.html": CHAPTER.format("<p>First cell<br/>Second cell</p>"),
    "o/z 1.html": CHAPTER.format(
        '<h1><a id="x"/>The Title</h1><p>She opened<a epub:type="noteref" href="#n">1</a> the door'
        '<span epub:type="pagebreak">7</span> and went out.</p><p epub:type="footnote">A note.</p>'
    ),
}


def pdf(pages, trailer=""):
    """Each page is lines of height, size and PDF's own operators for text."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Courier>>"]
    for lines in pages:
        text = "".join(f"BT /F {size} Tf 50 {y} Td {shown} ET\n" for y, size, shown in lines)
        objects.append(f"<</Length {len(text)}>>stream\n{text}endstream")
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 600]/Contents {len(objects)} 0 R"
            "/Resources<</Font<</F 3 0 R>>>>>>"
        )
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode()


PAGES = [
    [
        *((570, 12, "(A Book)Tj"), (20, 12, "(- 1 -)Tj"), (500, 18, "(The Title)Tj")),
        (470, 12, "(She ope-)Tj"),
        (456, 12, "(ned the door)Tj /F 7 Tf 4 Ts (1)Tj /F 12 Tf 0 Ts ( and we-)Tj"),
        *((70, 10, "(1 A note that)Tj"), (58, 10, "(goes on.)Tj")),
    ],
    [
        *((570, 12, "(A Book)Tj"), (20, 12, "(- 2 -)Tj"), (500, 12, "(nt out.)Tj")),
        *((470, 12, "(First cell)Tj"), (400, 12, "(Second cell)Tj")),
    ],
]
DOCUMENTS = {
    "a.docx": zipped({"word/document.xml": WORD, "word/header1.xml": run("Head")}),
    "a.odt": zipped(
        {"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": OPENDOCUMENT}
    ),
    "a.fodt": OPENDOCUMENT.encode(),
    "a.rtf": RTF.encode(),
    "a.html": HTML.encode(),
    "a.epub": zipped(EPUB),
    "a.pdf": pdf(PAGES),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_the_body_alone_is_read(name, folder, build):
    (folder / name).write_bytes(DOCUMENTS[name])
    corpus = build(language="en")
    assert corpus.text == SENTENCES
    assert set(corpus.document) == {f"texts/{name}"}


def test_documents_in_an_archive_that_shards_share(folder, build):
    (folder / "a.zip").write_bytes(zipped(DOCUMENTS))
    assert build(language="en", shards=3).text == SENTENCES * len(DOCUMENTS)


@pytest.mark.parametrize("name", [*DOCUMENTS, "a.txt.gz"])
def test_predict_reads_them_from_a_file_or_a_pipe(name, tmp_path):
    data = DOCUMENTS.get(name) or gzip.compress("\n".join(SENTENCES).encode())
    (path := tmp_path / name).write_bytes(data)
    phrases = file_phrases(path, "en")
    assert [(it.sentence, it.source) for it in phrases] == [(it, str(path)) for it in SENTENCES]
    assert [it.sentence for it in stream_phrases(data, "stdin", "en")] == SENTENCES


LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>"
DRM = {"META-INF/encryption.xml": '<e><CipherReference URI="o/a.html"/></e>'}
UNREADABLE = {
    "scan.pdf": (pdf([[], []]), "no text layer"),
    "locked.pdf": (pdf(PAGES, LOCK), "password"),
    "cut.pdf": (b"%PDF-1.4\n1 0 obj", "damaged"),
    "cut.docx": (DOCUMENTS["a.docx"][:-40], "damaged"),
    "blank.docx": (zipped({"word/document.xml": "<document/>"}), "no running text"),
    "old.doc": (b"\xd0\xcf\x11\xe0" + bytes(600), "save it as .docx"),
    "bought.epub": (zipped(EPUB | DRM), "DRM"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_one_is_named_with_the_cause(name, folder, build):
    data, cause = UNREADABLE[name]
    (folder / name).write_bytes(data)
    (folder / "a.txt").write_text("Some words.")
    corpus = build(language="en")
    assert corpus.text == ["Some words."]
    assert cause in corpus.skipped[f"texts/{name}"]
    with pytest.raises(UserError, match=f"^texts/{name} cannot be read.*{cause}"):
        file_phrases(folder / name, "en")


def test_a_scan_with_a_typed_cover_is_questioned(tmp_path, caplog):
    (tmp_path / "a.pdf").write_bytes(pdf([[(500, 12, "(The Title)Tj")], [], []]))
    assert len(file_phrases(tmp_path / "a.pdf", "en")) == 1
    assert "most pages have no text layer" in caplog.text


def test_a_document_loads_no_external_entity(folder, build, tmp_path):
    (tmp_path / "private").write_text("private")
    declared = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    (folder / "a.fodt").write_text(declared + OPENDOCUMENT.replace("The Title", "The &e; Title"))
    assert build(language="en").text == SENTENCES
