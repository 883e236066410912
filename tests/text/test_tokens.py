import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from metaphorlab.text.folding import fold
from metaphorlab.text.tokens import spans_between, token_spans, tokenize

GREEK = [
    ("Δρόμος δρόμος δρόμοσ", "δρόμος δρόμος δρόμος"),
    ("ΔΡΟΜΟΣ.ΚΑΙ", "δρομος και"),
    ("νόμος νομός πότε ποτέ η ή Ή", "νόμος νομός πότε ποτέ η ή ή"),
    ("Ο πρόεδρός μας", "ο πρόεδρος μας"),
    (unicodedata.normalize("NFD", "ταΐζω τον δρόμο"), "ταΐζω τον δρόμο"),
    ("δρ\u1f79μος", "δρόμος"),
    ("τὴν καρδιὰ τῆς ψυχῇ ἡ ἢ καὶ γιὰ μιὰ μία", "την καρδιά της ψυχή η ή και για μια μία"),
    ("ποῦ ποὺ πῶς πὼς πού που", "πού που πώς πως πού που"),
    ("Kαλός δρόμoς µέσα Tο \u2206ρόμος", "καλός δρόμος μέσα το δρόμος"),
    ("NATO email Ιnternet", "nato email internet"),
    *((f"απ{mark}το", "απ το") for mark in ["'", "’ ", "ʼ", "᾽ ", "΄ ", "΄"]),
    ("΄Ενας ´Οταν απ΄Ελλάδα", "ένας όταν απ ελλάδα"),
    ("πάρ' το μέσ' Σ' 'δρόμος'", "πάρ το μέσ σ δρόμος"),
    ("ό,τι Ό,τι ὅ,τι αυτό,τι ό,τιμή", "ό,τι ό,τι ό,τι αυτό τι ο τιμή"),
    ("3,5 1.000 το 1821.", "3,5 1.000 το 1821"),
    ("ο ωτορινολαρυγγολόγος κατα\xadστροφή", "ο ωτορινολαρυγγολόγος καταστροφή"),
    ("Έφυγε.Μετά γύρισε,ξανά.", "έφυγε μετά γύρισε ξανά"),
    ("… «» ;", ""),
    ("¶5 ¶ άλλο ¶Το", "5 άλλο το"),
]


@pytest.mark.parametrize(("text", "expected"), GREEK)
def test_greek(text, expected):
    assert tokenize(text, "el") == expected.split()


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("hi", "मुझे हिन्दी पसंद है।", "मुझे हिन्दी पसंद है"),
        ("fr", "L’Été de la ﬁn", "l été de la fin"),
        ("tr", "IŞIK İzmir", "ışık izmir"),
        ("ar", "كَسَرَ كســر ـــ", "كسر كسر ـــ"),
        ("he", "שָׁלוֹם", "שלום"),
        ("uk", "З’їв, зв'язав 'хліб'", "з'їв зв'язав хліб"),
        ("el", "Κόψ\u0313 το, θ\u0313ανοίξει ο\u0313 ρ\u0313", "κόψ το θ ανοίξει ο ρ"),
        ("el", "RT @user_a: ναι &amp; όχι https://t.co/Ab12 #ντροπη", "rt ναι όχι ντροπη"),
        ("es", "amig@s de www.a.es R&B", "amig s de r b"),
        ("ru", "Ещё раз!", "ещё раз"),
    ],
)
def test_other_languages(language, text, expected):
    assert tokenize(text, language) == expected.split()


def test_one_greek_code_page_taken_for_the_other():
    text = "«Άνοιξε» παρ’ ολίγον, κόψ’ το μέσ’ στο Άργος, ΆΝΝΑ"
    misread = text.encode("iso8859_7").decode("cp1253")
    assert "¶ργος" in misread and tokenize(misread, "el") == tokenize(text, "el")


def test_spans_point_into_the_original():
    text = unicodedata.normalize("NFD", "«Έκοψε» το κα\xadλό 'ψωμί'")
    written = [text[token.start : token.end] for token in token_spans(text, "el")]
    assert [unicodedata.normalize("NFC", w) for w in written] == ["Έκοψε", "το", "κα\xadλό", "ψωμί"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.text("αάὰᾶοόΟΆ¶ςσΣτνιϊΐυKo1,.'΄ \u0301\xad") | st.text("aﬁİ²ﷺͺ\ufe0f\u200d\xa0कि_"),
    st.sampled_from(["el", "en"]),
)
def test_tokens_are_single_words_that_match_their_spans(text, language):
    tokens = tokenize(text, language)
    assert [token.word for token in token_spans(text, language)] == tokens
    assert spans_between(text, language, tokens, 1, 3) == token_spans(text, language)[1:3]
    assert all(token.split() == [token] for token in tokens)
    assert [word for part in text.split() for word in tokenize(part, language)] == tokens


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("αάὰᾶἄοόΟΈςσΣτνκιϊΐυή "))
def test_normalising_is_stable_and_ignores_composition(text):
    tokens = tokenize(text, "el")
    assert tokenize(unicodedata.normalize("NFD", text), "el") == tokens
    assert tokenize(" ".join(tokens), "el") == tokens


def test_fold():
    assert fold(" Ο  ΔΡΟΜΟΣ , απ’ το") == fold("ο δρόμος, απ'το")
    assert fold("कि") != fold("का")


def test_nothing_heavy_is_imported():
    modules = ", ".join(f"metaphorlab.text.{name}" for name in ["sentences", "decoding"])
    code = f"import sys, {modules}; print({{'numpy', 'pyarrow', 'pydantic'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
