import pytest

from metaphorlab.errors import UserError
from metaphorlab.text.decoding import decode

WIDE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", [*WIDE, "cp1253", "iso8859_7", "cp737", "mac_greek"])
@pytest.mark.parametrize(
    "text", ["Η Άννα έκοψε το ψωμί.", "Άννα;ναι καλά", "sentence;label\r\nΚόβω ξύλα;0\r\n"]
)
def test_greek(text, encoding):
    assert decode(text.encode(encoding), "f") == text


@pytest.mark.parametrize(
    ("text", "encoding", "language"),
    [
        ("απ’ το σπίτι", "iso8859_7", "el"),
        ("ΠΡΟΤΑΣΗ;ΡΗΜΑ", "cp1253", None),
        ("x;Μ", "cp1253", "el"),
        ("Il a été à la fenêtre.", "latin-1", None),
        ("Größe è ñ", "latin-1", "de"),
        ("it’s “so” — £5", "cp1252", "en"),
        ("Zażółć gęślą jaźń", "cp1250", "pl"),
        ("Она открыла окно", "cp1251", "ru"),
    ],
)
def test_code_pages(text, encoding, language):
    assert decode(text.encode(encoding), "f", language) == text


@pytest.mark.parametrize(
    "data",
    [
        "Καλημέρα σας\n".encode() + "Καλησπέρα σας, τι κάνετε σήμερα;".encode("cp1253"),
        "Καλημέρα\nσας".encode()[:-1],
        "a\nЭто старая карта города".encode("cp1251"),
        "a\nМы долго шли через лес и вышли к реке".encode("cp1251"),
        "α\nβ".encode("utf-16")[:-1],
    ],
)
def test_what_cannot_be_settled_is_refused(data):
    with pytest.raises(UserError, match=r"book\.txt, line 2.*UTF-8"):
        decode(data, "book.txt", "el")
