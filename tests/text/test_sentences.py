import textwrap

import pytest

from metaphorlab.text.sentences import split_sentences
from studies import EXAMPLE


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("el", "Ήρθες; |Ναι."),
        ("el", "Ήρθες\u037e |Ναι."),
        ("el", "Ήρθε ο κ. Νίκος, π.χ. Δευτέρα, βλ. σελ. 5. |Έφυγε."),
        ("el", "Έφυγε.|Μετά γύρισε,ξανά."),
        ("el", "Ο κ.Νίκος έζησε το 300 π.Χ. στην Αθήνα."),
        ("el", "«Ήρθες;» ρώτησε. |«Ναι!» |— Καλά… |΄Ενας έμεινε."),
        ("el", "έφυγε νωρίς. |μετά γύρισε."),
        ("el", "Τίτλος\n|Η πρώτη πρόταση του βιβλίου.\r\n|Η δεύτερη"),
        ("en", "Mr. Poe came; He left the U.S. Army. |Why? |No one knows."),
        ("hi", "वह आया। |वह गया।"),
    ],
)
def test_boundaries(language, marked):
    expected = [sentence.strip() for sentence in marked.split("|")]
    assert split_sentences(marked.replace("|", ""), language) == expected


@pytest.mark.parametrize("width", [40, 70, 100])
def test_wrapped_prose_is_the_unwrapped_text(width):
    text = sorted((EXAMPLE / "corpus").iterdir())[0].read_text("utf-8")
    paragraphs = [textwrap.fill(p, width, break_on_hyphens=False) for p in text.split("\n") if p]
    assert split_sentences("\n\n".join(paragraphs), "el") == split_sentences(text, "el")


def test_a_word_broken_across_lines():
    wrapped = "Κανείς στο χωριό δεν περίμενε την κατα-\nστροφή που έφερε μαζί του ο μικρός\nΝίκος."
    assert split_sentences(wrapped, "el") == [wrapped.replace("-\n", "").replace("\n", " ")]


def test_unpunctuated_lines_stay_apart():
    lines = ["η γάτα τρώει το ψάρι στην αυλή", "ο σκύλος κυνηγά τη γάτα στον κήπο"] * 5
    assert split_sentences("\n".join(lines), "el") == lines
