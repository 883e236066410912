"""How well targets are found, on treebanks and on the public sets.

    python benchmarks/word_forms.py DATA_FOLDER

DATA_FOLDER holds `downloads/`, and in `treebanks/` the CoNLL-U files named in TREEBANKS.

Every lemma that a treebank tags as a verb is looked for, all at once and then each alone. A hit is
right if the word is tagged as a verb of that lemma or, for a hit marked as a participle, as a
participle. A German verb's lemma is joined to its separated prefix. The Greek rules were developed
on GUD's training file, and the others on the odd sentences of the test file (`--part dev`). The
docs give the even ones, with all lemmas at once; `--part whole` gives both halves.

Nearly all wrong Greek hits go to a verb that shares the form, as φέρνω and φέρω do. Elsewhere many
are participles that the treebank tags as adjectives, which we count on purpose, and many Spanish
misses are its own misspelt lemmas.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from metaphorlab.phrases.catalogue import DATASETS, dataset_files
from metaphorlab.phrases.published_formats import read_dataset
from metaphorlab.text.forms import canonical_lemma, forms_of
from metaphorlab.text.matching import Match, TargetMatcher
from metaphorlab.text.tokens import tokenize

# A treebank with no training file here is halved: its odd sentences are for development.
TREEBANKS = {
    "el": {"dev": ("el_gud-ud-train", slice(None)), "test": ("el_gud-ud-test", slice(None))},
    **{
        code: {
            "dev": (f"{code}_gsd-ud-test", slice(0, None, 2)),
            "test": (f"{code}_gsd-ud-test", slice(1, None, 2)),
            "whole": (f"{code}_gsd-ud-test", slice(None)),
        }
        for code in ("es", "de")
    },
}


class Word(NamedTuple):
    start: int
    end: int
    lemma: str
    tag: str
    features: str


Sentence = tuple[str, list[Word]]


def read_treebank(path: Path, language: str) -> Iterator[Sentence]:
    for block in path.read_text("utf-8").strip().split("\n\n"):
        lines = block.splitlines()
        text = next(line for line in lines if line.startswith("# text =")).partition("= ")[2]
        rows = [line.split("\t") for line in lines if not line.startswith("#")]
        by_number = {row[0]: row for row in rows}
        # The treebank gives greift … an the lemma greifen, and marks an as its particle.
        particles = {row[6]: row[1].lower() for row in rows if row[7] == "compound:prt"}
        words, at, last_part = [], 0, 0
        for number, form, *_ in rows:
            # A word such as romperlo goes by its first part. No part is in the text.
            first, _, last = number.partition("-")
            if float(first) <= last_part:
                continue
            last_part = int(last or last_part)
            _, _, lemma, tag, _, features, *_ = by_number[first]
            if tag == "VERB":
                particle = particles.get(first, "")
                joined = particle + lemma.lower().removeprefix(particle)
                lemma = canonical_lemma(joined, language)
            start = text.index(form, at)
            at = start + len(form)
            words.append(Word(start, at, lemma, tag, features))
        yield text, words


def word_under(match: Match, words: list[Word]) -> Word:
    return next(word for word in words if word.start < match.end and match.start < word.end)


def is_use(match: Match, word: Word) -> bool:
    # The treebank files a participle in -μένος under itself, not under its verb.
    participle = match.participle and "VerbForm=Part" in word.features
    return word.tag == "VERB" and (participle or word.lemma == match.lemma)


def measure_treebank(folder: Path, language: str, part: str, show_errors: bool) -> None:
    name, share = TREEBANKS[language].get(part, TREEBANKS[language]["test"])
    sentences = list(read_treebank(folder / f"{name}.conllu", language))[share]
    verbs = [(text, word) for text, words in sentences for word in words if word.tag == "VERB"]
    forms = {lemma: forms_of(lemma, language) for lemma in {word.lemma for _, word in verbs}}
    together = TargetMatcher(language, forms)
    located = sum(is_form(together, text, word) for text, word in verbs)
    print(f"{name} ({part}): {len(verbs)} verb tokens of {len(forms)} lemmas")
    print(f"  among their lemma's forms: {located / len(verbs):.1%}")
    score("all lemmas at once", [together], sentences, language, show_errors)
    # With a few targets, no other verb is there to claim a form that two verbs share.
    alone = [TargetMatcher(language, {lemma: forms[lemma]}) for lemma in sorted(forms)]
    score("each lemma alone", alone, sentences, language, show_errors=False)
    started = time.process_time()
    for text, _ in sentences:
        together.find(text)
    print(f"  CPU time a sentence: {(time.process_time() - started) / len(sentences) * 1e6:.0f} µs")


def is_form(matcher: TargetMatcher, text: str, word: Word) -> bool:
    return matcher.locate(text[word.start : word.end], word.lemma) is not None


def score(
    title: str,
    matchers: list[TargetMatcher],
    sentences: list[Sentence],
    language: str,
    show_errors: bool,
) -> None:
    counts: Counter[str] = Counter()
    for text, words in sentences:
        tokens, missed = (
            set(tokenize(text, language)),
            {word for word in words if word.tag == "VERB"},
        )
        counts.update(verbs=len(missed))
        concerned = (each for each in matchers if any(map(each.can_match, tokens)))
        for hit in (hit for each in concerned for hit in each.find(text)):
            word = word_under(hit, words)
            counts.update(hits=1, right=is_use(hit, word), on_verbs=word.tag == "VERB")
            counts.update({f"on {word.tag}": not is_use(hit, word)})
            if not is_use(hit, word):
                if show_errors:
                    print("wrong", hit.lemma, word.lemma, word.tag, marked(text, word), sep="\t")
                continue
            missed.discard(word)
            if "VerbForm=Fin" in word.features and word.lemma.endswith(("ω", "ώ")):
                counts.update(voiced=1, voice=hit.passive == ("Voice=Pass" in word.features))
        counts.update(missed=len(missed))
        for word in sorted(missed) if show_errors else ():
            print("missed", word.lemma, marked(text, word), sep="\t")
    print(
        f"  {title}: recall {1 - counts['missed'] / counts['verbs']:.1%},"
        f" precision {counts['right'] / counts['hits']:.1%} of {counts['hits']} hits,"
        f" {counts['on_verbs'] / counts['hits']:.1%} on a verb of any lemma,"
        f" {counts['on AUX'] / counts['hits']:.1%} on an auxiliary or copula"
        + (f", voice right in {counts['voice'] / counts['voiced']:.1%}" if counts["voiced"] else "")
    )


def marked(text: str, word: Word) -> str:
    before, after = text[: word.start][-35:], text[word.end :][:20]
    return f"{before}[{text[word.start : word.end]}]{after}"


def measure_dataset(name: str, downloads: Path, show_errors: bool) -> None:
    """Finding targets from their lemmas alone, even where a set publishes their positions."""
    language = DATASETS[name].language
    phrases = read_dataset(name, dataset_files(name, downloads))
    forms = {lemma: forms_of(lemma, language) for lemma in {each.target or "" for each in phrases}}
    matcher = TargetMatcher(language, forms)
    missed = [each for each in phrases if not matcher.locate(each.sentence, each.target or "")]
    print(f"{name}: target found in {1 - len(missed) / len(phrases):.1%} of {len(phrases)} rows")
    for phrase in missed if show_errors else ():
        print("not found", phrase.target, phrase.sentence[:100], sep="\t")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    parser.add_argument("--part", choices=["dev", "test", "whole"], default="test")
    parser.add_argument("--languages", nargs="*", default=list(TREEBANKS), choices=TREEBANKS)
    parser.add_argument("--sets", nargs="*", default=["oyxoy-verbs", "oyxoy", "moh-x", "trofi"])
    parser.add_argument("--errors", action="store_true", help="list every miss and wrong hit")
    given = parser.parse_args()
    for language in given.languages:
        measure_treebank(given.data / "treebanks", language, given.part, given.errors)
    for name in given.sets:
        measure_dataset(name, given.data / "downloads", given.errors)


if __name__ == "__main__":
    main()
