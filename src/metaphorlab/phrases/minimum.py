"""The fewest phrases that can be cross-validated."""

from collections.abc import Sequence

from metaphorlab.errors import UserError
from metaphorlab.phrases.labels import CLASSES
from metaphorlab.phrases.phrase import Phrase
from metaphorlab.text.folding import fold

FOLDS = 10
# With fewer, an inner fold could be left to train on one class.
FEWEST_OF_A_CLASS = 3


def refuse_too_few(phrases: Sequence[Phrase], names: str) -> None:
    """Copies of a sentence share a fold, so they count once."""
    sentences = {
        label: {fold(phrase.sentence) for phrase in phrases if phrase.label == label}
        for label in CLASSES
    }
    total = len(set().union(*sentences.values()))
    rarer, other = sorted(CLASSES, key=lambda label: len(sentences[label]))
    if total and not sentences[rarer]:
        raise UserError(
            f"{names}: every labelled phrase is {other}. A classifier needs both classes; add"
            f" {rarer} phrases, or say which label is {rarer} with `labels` in the config"
        )
    if total < FOLDS:
        raise UserError(
            f"{names}: only {total} different sentences are labelled literal or metaphorical,"
            f" conflicts aside: fewer than the {FOLDS} folds of cross-validation. Label more"
        )
    if len(sentences[rarer]) < FEWEST_OF_A_CLASS:
        raise UserError(
            f"{names}: cross-validation needs at least {FEWEST_OF_A_CLASS} different {rarer}"
            f" sentences, and found {len(sentences[rarer])}; label more"
        )
