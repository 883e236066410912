from datetime import date

import numpy as np
import pandas as pd
import pytest
from concordance.reader import status, visit
from scan.desk import Desk, dealt, sentences

from metaphorlab.errors import UserError
from metaphorlab.scan.groups import clusters_of, groupings
from metaphorlab.scan.metadata import facts_about

# Both kinds of text use `cut` metaphorically 80% of the time and `open` 10%, but not as often.
VERSE = sentences("cut", 400, 320, "v") + sentences("opens", 100, 10, "v")
PROSE = sentences("cut", 100, 80, "p") + sentences("opens", 400, 40, "p")
TEXTS = dealt(VERSE, 10, "verse{}.txt") | dealt(PROSE, 10, "prose{}.txt")
KIND = [{"column": "kind"}]


def facts(folder, names, **more):
    table = pd.DataFrame({"file": names, "kind": [name[:5] for name in names], **more})
    table.to_csv(path := folder / "facts.csv", index=False)
    return str(path)


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    desk = Desk(folder, TEXTS | {"verse-no-hit.txt": ["Five words and no target."] * 100})
    desk.ask(per_target=120)
    rows = desk.rows(1).assign(label=lambda it: it["sentence"].str.contains("hope").astype(int))
    domains = np.where(rows["target"] == "cut", "<b>Blade", "door; Space")
    rows = rows.assign(source=np.where(rows["label"], domains, ""), notes="mine")
    rows.loc[rows.index[rows["source"] == "door; Space"][0], "source"] = "Door ;space"
    rows.to_csv(sheet := folder / "labelled.csv", index=False)
    desk.list(sheet)
    names = [*TEXTS, "verse-no-hit.txt"]
    years = [*range(1880, 1960, 4), -1]
    more = {"author": [name[:5] + str(n % 2) for n, name in enumerate(names)], "year": years}
    return desk, facts(folder, names, **more, url=[f"http://a.b/{n % 2}" for n in range(21)])


def test_many_groups_are_counted_before_any_label(tmp_path):
    texts = dealt(sentences("cut", 150, 50), 150)
    metadata = facts(tmp_path, list(texts), shelf=[f"s{n}" for n in range(150)])
    rates = Desk(tmp_path, texts).scan(metadata=metadata, compare=[{"column": "shelf"}]).rates
    assert rates.query("by == 'shelf'")["hits"].tolist() == [1] * 150


def test_groups_that_differ_only_in_their_verbs_are_alike_once_standardised(study):
    desk, metadata = study
    summary = desk.scan(metadata=metadata, compare=KIND)
    [row] = summary.comparisons.to_dict("records")
    assert (row["by"], row["group"], row["other"]) == ("kind", "prose", "verse")
    assert row["difference_low"] < 0.24 - 0.66 < row["difference_high"] < 0
    assert row["p"] < 0.001 and pd.isna(row["more_labels"])
    assert row["standardised_difference_low"] < 0 < row["standardised_difference_high"]
    assert abs(row["standardised_difference"]) < 0.1 and row["standardised_p"] > 0.05
    within = summary.target_rates.set_index(["group", "target"])
    for (_, target), rate in within.iterrows():
        assert rate["rate_low"] < {"cut": 0.8, "open": 0.1}[target] < rate["rate_high"]
    assert within["hits"].tolist() == [100, 400, 400, 100]


def test_metaphors_per_million_words_count_the_texts_without_hits(study):
    desk, metadata = study
    verse = desk.scan(metadata=metadata, compare=KIND).rates.set_index("group").loc["verse"]
    assert verse["words"] == 3000
    assert verse["per_million"] == pytest.approx(verse["rate"] * 500 / 3000 * 1e6)
    assert verse["per_million_low"] < 330 / 3000 * 1e6 < verse["per_million_high"]


def test_every_comparison_is_corrected_for_the_number_of_them(study):
    desk, metadata = study
    alone = desk.scan(metadata=metadata, compare=KIND).comparisons.iloc[0]
    table = desk.scan(metadata=metadata, target_groups={"cut": "sharp", "open": "wide"}).comparisons
    assert table["by"].unique().tolist() == ["target group", "kind", "author", "year"]
    assert table.loc[0, "difference"] == pytest.approx(0.7, abs=0.1)
    assert table.loc[1, "p_uncorrected"] == alone["p"] < table.loc[1, "p"]
    assert table.loc[1, "difference_low"] < alone["difference_low"]


def test_too_few_authors_speak_for_their_own_texts_only(study):
    desk, metadata = study
    summary = desk.scan(metadata=metadata, compare=KIND, cluster="author")
    notes = summary.rates.set_index("group")["note"]
    assert (notes["all"], notes["verse"]) == ("", "these texts only")
    assert summary.comparisons["note"].tolist() == ["these texts only"]


def test_own_columns_are_counted_with_weights_and_examples(study):
    desk, metadata = study
    table = desk.scan(metadata=metadata, compare=KIND).categories
    assert set(table["column"]) == {"source"}
    overall = table[table["by"] == "all"].set_index("category")
    assert overall.index.tolist() == ["<b>Blade", "Space", "door"]
    assert overall["uses"].tolist() == pytest.approx((overall["rows"] * 500 / 120).tolist(), abs=1)
    blade = table[table["category"] == "<b>Blade"].set_index("group")
    for group, share in {"all": 400 / 450, "verse": 320 / 330, "prose": 80 / 120}.items():
        assert blade.loc[group, "share_low"] < share < blade.loc[group, "share_high"]
    assert set(blade.loc["all", "examples"].split()) < set(desk.rows(1)["id"])


def test_a_sheet_with_a_focus_settles_an_undecided_difference(tmp_path):
    texts = dealt(sentences("cut", 3000, 900, "p"), 30, "prose{}.txt")
    texts |= dealt(sentences("cut", 300, 165, "v"), 30, "verse{}.txt")
    desk, metadata = Desk(tmp_path, texts), facts(tmp_path, list(texts))
    desk.ask(per_target=150)
    desk.list(desk.fill(1))
    labels_alone = {"metadata": metadata, "scored": [], "out_of_fold": None}
    before = desk.scan(**labels_alone).comparisons.iloc[0]
    assert before["p"] > 0.05 and before["more_labels"] >= 10
    focus = {"metadata": metadata, "column": "Kind", "bins": None, "groups": ["verse", "prose"]}
    desk.ask(per_target=100, focus=focus)
    assert desk.rows(2)["document"].str.startswith("verse").mean() > 0.8
    desk.list(desk.sheet(1), desk.fill(2))
    after = desk.scan(**labels_alone)
    assert after.comparisons.loc[0, "p"] < 0.05
    assert after.rates.loc[0, "rate"] == pytest.approx(1065 / 3300, abs=0.07)
    with pytest.raises(UserError, match=r"no group 'vers'\. Did you mean 'verse'"):
        desk.ask(focus=focus | {"groups": ["vers"]})


def test_the_start_of_a_sheet_with_a_focus_stands_for_a_target_that_it_missed(tmp_path):
    texts = dealt(sentences("cut", 900, 300, "p") + sentences("opens", 2, 0), 6, "prose{}.txt")
    texts |= dealt(sentences("cut", 200, 100, "v"), 6, "verse{}.txt")
    desk, metadata = Desk(tmp_path, texts), facts(tmp_path, list(texts))
    desk.ask(focus={"metadata": metadata, "column": "Kind", "bins": None, "groups": []})
    assert set(desk.rows(1)["target"][:25]) == {"cut"}
    desk.list(desk.fill(1, 25))
    summary = desk.scan(metadata=metadata)
    assert summary.rates["hits_represented"].tolist() == summary.rates["hits"].tolist()
    assert summary.warnings == []


def groups_of(cells, bins=None):
    [made] = groupings(pd.DataFrame({"x": cells}), [{"column": "X", "bins": bins}])
    return made.groups.tolist()


@pytest.mark.parametrize(
    "written",
    [str, "{:%Y-%m-%d 00:00:00}", "{0.day}/{0.month}/{0.year}", "{:%d.%m.%Y, 10:30}", "{:%Y%m%d}"],
)
def test_dates_are_binned_by_year(written, tmp_path):
    days = [date(1901, 5, 3), date(1901, 12, 30), date(1925, 1, 1)]
    cells = days if written is str else map(written.format, days)
    pd.DataFrame({"file": list("abc"), "x": list(cells)}).to_excel(tmp_path / "m.xlsx", index=False)
    read = facts_about(list("abc"), tmp_path / "m.xlsx")
    assert groups_of(read["x"], 20) == ["1900–1919", "1900–1919", "1920–1939"]
    assert groups_of(read["x"]) == ["1901", "1901", "1925"]
    assert groupings(read, None)[0].groups.tolist() == ["1901", "1901", "1925"]


@pytest.mark.parametrize("odd", ["36526", "-9133", "36526.5", "3/5/01", "03-May-01"])
@pytest.mark.parametrize("years", [0, 20])
def test_a_date_that_hides_its_year_is_named(odd, years):
    cells = [odd, *map(str, range(1900, 1900 + years))]
    with pytest.raises(UserError, match=f"holds '{odd}', which looks like a date"):
        groupings(pd.DataFrame({"Pub_date": cells}), [{"column": "pub_date", "bins": 20}])
    assert groupings(pd.DataFrame({"Pub_date": cells}), None) == []


def test_periods_and_counts_are_no_dates():
    assert groups_of(["1914-18", "1919-39"]) == ["1914-18", "1919-39"]
    assert groups_of(["36526", "9133"], 20000) == ["20000–39999", "0–19999"]


def test_numbers_are_binned_and_unknown_years_are_not():
    years = ["1899", "1900", "c. 1919", "3 May 1920", "1921-01-31", "-1", "NA", "(not given)"]
    named = ["1880–1899", *["1900–1919"] * 2, *["1920–1939"] * 2, *["(not given)"] * 3]
    assert groups_of(years, 20) == named
    assert groups_of(years, [1920, 1900])[:4] == ["before 1900", *named[1:3], "from 1920"]
    assert groups_of(["0,3", "0.29", "-0.05"], 0.1) == ["0.3–0.4", "0.2–0.3", "-0.1 to 0"]
    assert groups_of(["2", "1", "2"]) == ["2", "1", "2"]
    assert groups_of(["Verse", "verse", "verse", "verse."]) == ["verse"] * 4
    with pytest.raises(UserError, match="'15,435', which can be read in two ways"):
        groups_of(["900", "15,435"], 1000)
    with pytest.raises(UserError, match="holds no numbers"):
        groups_of(["verse", "prose"], 20)


def test_unset_only_columns_that_make_sense_are_compared():
    each = range(20)
    table = pd.DataFrame(
        {
            "Τίτλος": [f"Poems {n % 2}" for n in each],
            "name": [f"Book {n}" for n in each],
            "where": [f"https://example.org/{n % 2}" for n in each],
            "licence": ["CC-BY", "none"] * 10,
            "language": "el",
            "length": [str(9000 + 777 * n) for n in each],
            "born": [str(1800 + n) for n in each],
            "year": [str(1840 + 4 * n) for n in each],
            "gender": ["F", "M", "M", "NA"] * 5,
        }
    )
    gender, year = groupings(table, None)
    assert (gender.name, gender.unknown) == ("gender", {"NA", "(not given)"})
    assert list(year.ranges) == ["1840–1859", "1860–1879", "1880–1899", "1900–1919"]


def test_a_text_with_no_author_is_a_cluster_of_its_own():
    table = pd.DataFrame({"author": ["Sab", "(not given)", "sab", "(not given)", "NA"]})
    assert clusters_of(table, "author").tolist() == [0, 1, 0, 2, 3]


@pytest.mark.system
def test_the_page_reads_on_a_phone_and_in_print(study, page):
    desk, metadata = study
    compare = [*KIND, {"column": "year", "bins": 20}]
    path = desk.rates_page(metadata=metadata, compare=compare)
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(path.as_uri())
    text = page.inner_text("body")
    assert "Higher in verse, but not shown for the same mix of targets." in text
    assert "Over all 7 comparisons" in text and "clustered by text (20 clusters)" in text
    assert "<b>Blade" in text and page.locator(".example mark").count() == 9
    assert page.locator('a[href="concordance.html#m.year=1900..1916"]').count()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    figures = {file.name for file in (path.parents[1] / "figures" / "scan").iterdir()}
    assert {"rates-by-year.svg", "rates-by-year.pdf", "rates-by-kind.svg"} < figures
    page.set_viewport_size({"width": 670, "height": 800})
    page.emulate_media(media="print")
    assert page.locator("details table").first.is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 670


@pytest.mark.system
def test_a_span_of_years_leads_to_its_own_lines_and_rate(study, page, tmp_path):
    desk, _ = study
    years = ["-1", "NA", "", *range(1903, 1920)]
    metadata = facts(tmp_path, list(TEXTS), year=years)
    summary = desk.scan(metadata=metadata, compare=[{"column": "year", "bins": 20}])
    known = facts_about(list(TEXTS), metadata)
    address = desk.page(summary, facts=known, compared=summary.facts["columns"]).as_uri()
    assert status(visit(page, address, **{"m.year": "(not given)"})).endswith("of 150 lines")
    assert status(visit(page, address, **{"m.year": "1903..1919"})).endswith("of 850 lines")
    assert " in 1900–1919" in page.inner_text("#rate")
