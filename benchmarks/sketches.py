"""How far the partners found without a parser are those that a treebank's dependencies give.

python benchmarks/sketches.py LANGUAGE STUDY/results/scan/sketching/lexicon.parquet TREEBANK...

The docs' figures are on the test files, with word classes learnt from other texts: 31M words of
Greek books, and 33 Spanish novels. The rules were adjusted by reading those texts' sketches.
"""

import sys
from collections import Counter
from collections.abc import Iterator

import pyarrow.parquet as pq

from metaphorlab.corpus.readers.conllu import read_conllu
from metaphorlab.corpus.readers.entry import Entry, ParsedSentence
from metaphorlab.scan.lexicon import ADJECTIVE, NAME, NOUN, VERB
from metaphorlab.scan.partners import PartnerFinder
from metaphorlab.scan.tagging import Tagger


def sentences(paths: list[str], language: str) -> Iterator[ParsedSentence]:
    for path in paths:
        with open(path, "rb") as file:
            for passage in read_conllu(Entry(path, file, language)):
                yield from passage.parsed


def main(language: str, lexicon: str, *treebanks: str) -> None:
    tagger = Tagger(pq.read_table(lexicon), language)
    finder = PartnerFinder(tagger)
    counts = {kind: Counter[str]() for kind in (VERB, ADJECTIVE, NOUN)}
    for sentence in sentences(list(treebanks), language):
        row = sentence._asdict() | {"syntax": [each._asdict() for each in sentence.syntax]}
        parsed, plain = tagger.words(sentence.text, row), tagger.words(sentence.text)
        tags = {word.start: word.kind for word in parsed}
        for hit in (word for word in parsed if word.kind in counts):
            right, found = (
                {it.start for it in finder.partners(words, hit.start, hit.lemma) if it.kind != NAME}
                for words in (parsed, plain)
            )
            counts[hit.kind].update(
                uses=1,
                right=len(right),
                found=len(found),
                both=len(right & found),
                nouns=sum(tags.get(start) == NOUN for start in found),
            )
    print("target\tuses\tprecision\trecall\tnouns")
    for kind, n in counts.items():
        shares = n["both"] / n["found"], n["both"] / n["right"], n["nouns"] / n["found"]
        print(kind, n["uses"], *(f"{share:.2f}" for share in shares), sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
