"""What `check` says of the `targets`, and the refusal of a search that makes no sense."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import Any, NamedTuple

from metaphorlab.config.targets import Target
from metaphorlab.corpus.sources import CorpusSurvey
from metaphorlab.errors import UserError
from metaphorlab.fingerprint import code_digest, module_path, remembered
from metaphorlab.text.forms import canonical_lemma

MOST_DESCRIBED = 30
MOST_NAMED = 8


class TargetCheck(NamedTuple):
    names: dict[str, str]
    """Each target as typed, and its name among the hits."""
    descriptions: dict[str, str]
    doubts: dict[str, str]
    missing: list[str]
    """Those with no use in the `words` that were read."""
    unknown: list[str]
    """Those that the dictionary lacks."""
    words: int
    is_whole: bool
    """All the texts were read."""
    is_foreign: bool
    """The dictionary knows few words of the texts."""

    def groups(self, targets: Sequence[Target]) -> dict[str, str]:
        groups: dict[str, str] = {}
        for target in targets:
            name = self.names[target.lemma]
            if target.group and groups.setdefault(name, target.group) != target.group:
                raise UserError(
                    f"targets: {name} is in the groups {groups[name]} and {target.group}. Keep it "
                    "in one, so that their rates can be compared."
                )
        return groups

    def describe(self, targets: Sequence[Target]) -> str:
        groups = self.groups(targets)
        lines: list[str] = []
        names = list(dict.fromkeys(self.names[target.lemma] for target in targets))
        renamed = {
            name: typed for typed, name in self.names.items() if typed.lower() != name.lower()
        }
        for name in names:
            if len(lines) < MOST_DESCRIBED or name in self.doubts:
                notes = [groups.get(name), name in renamed and f"typed as {renamed[name]}"]
                label = name + "".join(f" ({note})" for note in notes if note)
                doubt = f"\n  ? {self.doubts[name]}" if name in self.doubts else ""
                lines.append(f"{label}: {self.descriptions[name]}{doubt}")
        more = len(names) - len(lines)
        return "\n".join(lines) + (f"\nand {more:,} more" if more else "")


def added_forms(targets: Sequence[Target], language: str) -> dict[str, list[str]]:
    added: dict[str, list[str]] = {}
    for target in filter(lambda target: target.forms, targets):
        name = canonical_lemma(target.lemma, language)
        added[name] = sorted({*added.get(name, ()), *target.forms})
    return dict(sorted(added.items()))


def check_targets(
    targets: Sequence[Target], language: str, texts: CorpusSurvey, results: str
) -> TargetCheck:
    typed, added = sorted({target.lemma for target in targets}), added_forms(targets, language)
    if not typed:
        return TargetCheck({}, {}, {}, [], [], 0, False, False)

    def trial() -> dict[str, Any]:
        # It needs the dictionaries and Arrow, which a run with nothing new to try is spared.
        from metaphorlab.scan.trial import try_targets

        return try_targets(typed, added, language, texts)

    made_by = [code_digest(module_path("scan.trial")), version("simplemma")]
    key = [typed, added, language, texts.digest, texts.urls, made_by]
    check = TargetCheck(**remembered(f"targets of {results}", key, trial))
    for lemma, name in check.names.items():
        if name not in check.descriptions:
            raise UserError(f"targets: '{lemma}' holds no word. Give a lemma, or take it out.")
    return check


def refuse_unfindable(check: TargetCheck, language: str, texts: CorpusSurvey) -> None:
    """Texts may well lack most of a list of real words, so that alone is left to a warning."""
    total = len(check.descriptions)
    is_mostly_missing = len(check.missing) > total / 2
    if check.is_foreign and (is_mostly_missing or len(check.unknown) > total / 2):
        raise UserError(
            "most of the targets cannot be found, and the texts do not seem to be in "
            f"the study's `language`, '{language}'. Check `language`, and what `corpus` names."
        )
    is_misspelt = len(set(check.missing).intersection(check.unknown)) > total / 2
    if not (is_misspelt or (check.is_whole and len(check.missing) == total)):
        return
    lines = [f"  {name}: {check.doubts.get(name, 'no use found')}" for name in check.missing]
    lines[MOST_NAMED:] = [f"  and {len(lines) - MOST_NAMED:,} more"] * (len(lines) > MOST_NAMED)
    if is_misspelt:
        cause = f"Check their spelling, and that they are words of the `language`, '{language}'."
    else:
        cause = "The texts may be too few for these words: add texts, or list other words."
        if texts.skipped:
            cause += f" These are the texts:\n{texts.describe()}"
    place = (
        f"the texts ({check.words:,} words)"
        if check.is_whole
        else f"the first {check.words:,} words of the texts"
    )
    raise UserError(
        f"{len(check.missing):,} of the {total:,} `targets` cannot be found in {place}:\n"
        + "\n".join([*lines, cause])
    )
