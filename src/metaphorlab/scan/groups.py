"""The ways of grouping documents: the columns that a user names, or those that make sense."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from metaphorlab.errors import UserError
from metaphorlab.scan.asking import named
from metaphorlab.scan.metadata import NOT_GIVEN
from metaphorlab.text.folding import fold

NEAR = "near"
ALL, TARGET, TARGET_GROUP = "all", "target", "target group"
# A number with no more values than this is a code, as 1 and 2 for women and men.
MOST_CODES = 6
MOST_BINS = 6
_UNKNOWN = {
    "na",
    "n/a",
    "nan",
    "none",
    "null",
    "unknown",
    "?",
    "-",
    "–",
    "αγνωστο",
    fold(NOT_GIVEN),
}
_UNKNOWN_NUMBERS = [-9999, -999, -99, -9, -1, 0, 999, 9999]
_NO_GROUPS = re.compile(
    r"\b(title|titulo|titre|titel|τιτλοσ|url|uri|link|address|doi|isbn|ids?|path|file(name)?"
    r"|licen[cs]e|licencia|αδεια|notes?|comments?)\b"
)
_ADDRESS = re.compile(r"://|^www\.|\S@\S")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}([,\s]\d{3}(?!\d)|\.\d{3}[.,])")
_YEAR = re.compile(
    r"\b(years?|(pub)?dates?|dated|published|written|ετοσ|χρονια|χρονολογια|ημερομηνια|ano|fecha"
    r"|annee|jahr|datum|anno|data)\b"
)
_DAY = re.compile(
    r"\d{1,4}[-/.] ?\d\d?[-/.] ?\d|\d\d?\w{0,2}[-. ]+[^\W\d]{3,}[-., ]+\d\d|\w{3,}\.? \d\d?, \d"
)
_DAY_IN_DIGITS = r"^(1[5-9]\d\d|20\d\d)(0\d|1[0-2])([0-2]\d|3[01])$"
LAST_YEAR = 2100


class Grouping(NamedTuple):
    name: str
    """In the tables' `by`."""
    column: str
    groups: pd.Series
    """Each document's group, as an ordered category."""
    ranges: dict[str, list[float]]
    """For numbers, the least, the median and the greatest of each group."""
    unknown: frozenset[str] = frozenset([NOT_GIVEN])
    """Groups that are counted and not compared."""


def groupings(facts: pd.DataFrame, compare: Sequence[Mapping[str, Any]] | None) -> list[Grouping]:
    if compare is None:
        return _sensible(facts)
    made: list[Grouping] = []
    for each in compare:
        one = grouping(facts, each["column"], each.get("bins"))
        again = sum(other.column == one.column for other in made)
        made.append(one._replace(name=f"{one.name} ({again + 1})") if again else one)
    return made


def column_of(facts: pd.DataFrame, wanted: str) -> pd.Series:
    """The config's names are checked at the start, so one that `facts` lacks is its key."""
    if fold(wanted) not in map(fold, facts.columns):
        return facts.index.to_series(name=wanted)
    return facts[named(wanted, facts.columns, "the metadata has no column")]


def grouping(facts: pd.DataFrame, wanted: str, bins: float | Sequence[float] | None) -> Grouping:
    cells = column_of(facts, wanted)
    column, numbers = str(cells.name), numbers_in(cells)
    name = f"{column} (metadata)" if column in (ALL, NEAR, TARGET, TARGET_GROUP) else column
    if bins is not None and len(unclear := cells[cells.map(_THOUSANDS.match).notna()]):
        raise UserError(
            f"scan > compare: '{column}' holds '{unclear.iloc[0]}', which can be read in two ways. "
            "Write its numbers without a mark between the thousands, and with . before decimals."
        )
    if bins is None and numbers is not None:
        is_varied = numbers.nunique() > MOST_CODES
        bins = _round_width(numbers) if is_varied else 1 if _are_days(cells) else None
    if bins is not None and (day := _unclear_date(cells, numbers)):
        raise UserError(
            f"scan > compare: '{column}' holds '{day}', which looks like a date that does not show "
            "its year. In the spreadsheet, format the column as dates with four-digit years, or "
            "write just the years. If it is no date, give the column another name."
        )
    if bins is not None and numbers is None:
        raise UserError(
            f"scan > compare: '{column}' cannot have `bins`, as it holds no numbers or dates, but "
            f"'{cells.iloc[0]}' and the like. Give just its name."
        )
    if numbers is not None and bins is not None:
        cells, ranges = _binned(numbers, bins)
        order = list(ranges)
    else:
        cells, ranges = spelt_alike(cells), {}
        order = sorted(set(cells) - {NOT_GIVEN}, key=_natural)
    return Grouping(
        name, column, cells.astype(pd.CategoricalDtype([*order, NOT_GIVEN], True)), ranges
    )


def as_filter(group: str, ranges: Mapping[str, Sequence[float]]) -> str:
    """What the concordance's address says for a group."""
    return f"{span[0]:.12g}..{span[-1]:.12g}" if (span := ranges.get(group)) else group


def spelt_alike(cells: pd.Series, chosen: Iterable[str] = ()) -> pd.Series:
    """Poetry and poetry are one name, which takes the `chosen` spelling or else the commoner."""
    spellings = {_key(cell): cell for cell in [*cells.value_counts().index[::-1], *chosen]}
    return cells.map(lambda cell: spellings[_key(cell)])


def _key(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split()).removesuffix(".")


def _natural(name: str) -> tuple[list[Any], str]:
    parts = re.split(r"([0-9]{1,18})", fold(name))
    return [int(part) if at % 2 else part for at, part in enumerate(parts)], name


def _given(cells: pd.Series) -> pd.Series:
    return cells[~cells.isin([cell for cell in cells.unique() if fold(cell) in _UNKNOWN])]


def numbers_in(cells: pd.Series) -> pd.Series | None:
    """Of a date, the year. None unless most cells that say anything are numbers."""
    given = _given(cells).astype(object)
    if given.str.match(_DAY_IN_DIGITS).any():
        years_only = given.str.replace(_DAY_IN_DIGITS, r"\1", regex=True)
        given = years_only if (years_only.str.len() == 4).mean() > 0.9 else given
    numbers = pd.to_numeric(given.str.replace(",", ".").str.replace("−", "-"), errors="coerce")
    years = given.str.extract(r"(?<!\w)([12]\d{3})(?!\w|,\d)")[0].astype(float)
    numbers = numbers.where(np.isfinite(numbers), years).astype(float)
    if numbers.count() <= len(given) / 2:
        return None
    # Tables write -1 or 9999 for a year that is not known.
    others = numbers[~numbers.isin(_UNKNOWN_NUMBERS)]
    if _are_years(others):
        numbers = others
    return numbers.reindex(cells.index)


def _are_years(numbers: pd.Series) -> bool:
    return bool(numbers.count() and numbers.dropna().between(1000, LAST_YEAR).mean() > 0.9)


def _are_days(cells: pd.Series) -> bool:
    given = _given(cells).astype(object)
    return bool((given.str.match(_DAY) | given.str.match(_DAY_IN_DIGITS)).mean() > 0.5)


def _unclear_date(cells: pd.Series, numbers: pd.Series | None) -> str:
    """Such as 3/5/01, or the count of days that a spreadsheet shows for an unformatted date."""
    numbers = pd.Series(np.nan, cells.index) if numbers is None else numbers
    unclear = cells.map(_DAY.match).notna() & numbers.isna()
    if _YEAR.search(_words(str(cells.name))):
        unclear |= (numbers.abs() > LAST_YEAR) & ~numbers.isin(_UNKNOWN_NUMBERS)
    return next(iter(cells[unclear & ~cells.str.startswith("0000")]), "")


def _words(column: str) -> str:
    return re.sub(r"[\W_]", " ", fold(column))


def _round_width(numbers: pd.Series) -> float:
    """It goes by the bulk, so that one stray year does not put the rest into one bin."""
    low, high = numbers.quantile([0.02, 0.98])
    least = (high - low or numbers.max() - numbers.min()) / MOST_BINS
    widths = 10.0 ** np.floor(np.log10(least)) * np.array([1, 2, 5, 10])
    return float(widths[widths >= least][0])


def _binned(
    numbers: pd.Series, bins: float | Sequence[float]
) -> tuple[pd.Series, dict[str, list[float]]]:
    given = numbers.dropna()
    if isinstance(bins, Sequence):
        spans = list(pairwise([-np.inf, *sorted(set(bins)), np.inf]))
    else:
        steps = np.unique(np.floor(np.round(given / bins, 9)))
        spans = [(round(step * bins, 9), round((step + 1) * bins, 9)) for step in steps]
    whole = bool((given % 1 == 0).all())
    groups, ranges = pd.Series(NOT_GIVEN, numbers.index), {}
    for low, high in spans:
        if len(inside := given[(given >= low) & (given < high)]):
            name = _span_name(np.ceil(low), np.ceil(high) - 1) if whole else _span_name(low, high)
            name = f"before {high:.12g}" if np.isinf(low) else name
            groups[inside.index], ranges[name] = name, inside.quantile([0, 0.5, 1]).tolist()
    return groups, ranges


def _span_name(low: float, high: float) -> str:
    if np.isinf(high):
        return f"from {low:.12g}"
    return f"{low:.12g}" if low == high else f"{low:.12g}{' to ' if low < 0 else '–'}{high:.12g}"


def _sensible(facts: pd.DataFrame) -> list[Grouping]:
    """Columns whose values recur, and one column of years."""
    chosen, years = [], []
    for column, cells in facts.items():
        given, words = _given(cells), _words(str(column))
        kinds = given.map(_key).nunique()
        if kinds < 2 or _NO_GROUPS.search(words) or given.str.contains(_ADDRESS).mean() > 0.5:
            continue
        numbers = numbers_in(cells)
        if numbers is not None and (numbers.nunique() > MOST_CODES or _are_days(cells)):
            if _are_years(numbers) and numbers.nunique() > 1 and not _unclear_date(cells, numbers):
                years.append((not _YEAR.search(words), str(column)))
        elif kinds <= max(len(given) / 2, 3):
            unknown = frozenset(cells.drop(given.index)) | {NOT_GIVEN}
            chosen.append(grouping(facts, str(column), None)._replace(unknown=unknown))
    if years:
        chosen.append(grouping(facts, min(years, key=lambda year: year[0])[1], None))
    return chosen


def clusters_of(facts: pd.DataFrame, cluster: str | None) -> np.ndarray:
    """Each document's cluster, numbered from 0. One that has none is a cluster of its own."""
    numbers = np.arange(len(facts))
    if cluster:
        cells = column_of(facts, cluster)
        shared = pd.factorize(_given(cells).map(_key).reindex(cells.index))[0]
        numbers = pd.factorize(np.where(shared >= 0, shared, -1 - numbers))[0]
    return numbers
