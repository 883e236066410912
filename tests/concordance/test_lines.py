import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from concordance.reader import LAPTOP, PHONE, exported, fits, settled, status, visit, words
from scan.desk import Desk, Timid, dealt, sentences

from metaphorlab.concordance import lines, overflow

pytestmark = pytest.mark.system

MARKUP = "</script><img src=x onerror=alert(1)><!-- 🙂 έκοψε {{ 1 }}"
TEXTS = {
    "/home/me/<b>πρώτο.txt": ["Ο ΔΡΟΜΟΣ κόβει τον κάμπο.", "Τὸν δρόμο τον έκοψε η βροχή.", MARKUP],
    "/home/me/δεύτερο.txt": [
        '=1+1 έκοψε -2\t"ψωμί"',
        "Το ψωμί είναι κομμένο, qqq.",
        "Ο νόμος κόβει τ’ ϕτερά.",
    ],
    "/home/me/english.txt": sentences("cut", 60, 30),
}
FACTS = pd.DataFrame(
    {"title": ["<i>Δρόμοι", "Ψωμιά", "Boxes"], "year": ["1901", "1955", "2020"]}, list(TEXTS)
)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scan")
    desk = Desk(folder, TEXTS, "el")
    given = {"notices": ["A <i>note"], "one_sided": [{"target": "cut", "n": 20, "metaphorical": 1}]}
    return desk.page(facts=FACTS, **given).as_uri()


def test_text_stays_text_beside_its_neighbours_and_source(page, address):
    visit(page, address).locator(".line").nth(2).click()
    page.wait_for_selector(".passage .faint:not(:empty)")
    assert page.inner_text(".whole .passage") == f"Τὸν δρόμο τον έκοψε η βροχή. {MARKUP}"
    assert page.inner_text("cite") == "<i>Δρόμοι (1901)"
    assert page.locator("img, i").count() == 0
    assert "/home/me" not in page.inner_text("body") + str(exported(page))
    assert page.locator(".note:visible").all_inner_texts() == ["A <i>note", "No hits for open."]
    assert "cut (1 of 20 metaphorical)" in page.text_content("#one-sided")
    assert page.text_content("#new-targets").endswith(": κόβω.")
    assert page.locator("#labelling:visible, #rerun:visible").count() == 0


def test_searches_find_and_mark_their_words(page, address):
    for query, within, marked in [
        ("δρόμος", "", ["ΔΡΟΜΟΣ"]),
        ("δρομ", "", []),
        ("δρομ*", "", ["ΔΡΟΜΟΣ", "δρόμο"]),
        ("*ό?ο*", "keyword", []),
        ("?όμος", "", ["νόμος"]),
        ("*ρ*μ*ς", "", ["ΔΡΟΜΟΣ"]),
        ("[δρόμος]", "", ["ΔΡΟΜΟΣ", "δρόμο"]),
        ("[δρόμος] -βροχή", "", ["ΔΡΟΜΟΣ"]),
        ("βροχη δρομο", "", ["δρόμο", "βροχή"]),
        ('"ΤΟΝ ΔΡΟΜΟ"', "", ["Τὸν", "δρόμο"]),
        ("«[κόβω] * κάμπο»", "", ["κόβει", "τον", "κάμπο"]),
        ('"δρόμο έκοψε"', "", []),
        ("νόμος | βροχή", "", ["βροχή", "νόμος"]),
        ("=νομός", "", []),
        ("=νόμος", "", ["νόμος"]),
        ("τ'φτερα", "", ["τ", "ϕτερά"]),
        ("ψωμί", "left", ["ψωμί"]),
        ("τον", "right", ["τον"]),
    ]:
        visit(page, address, q=query, within=within)
        assert page.locator("#lines mark").all_inner_texts() == marked, query
        assert bool(words(page)) == bool(marked), query


def test_lines_sort_by_their_context_and_by_the_guess(page, address):
    def sides(order, side):
        visit(page, address, target="κόβω", sort=order)
        return page.locator(f".{side} .sorted-0").all_inner_texts()

    assert sides("L1", "left") == ["1", "1", "ΔΡΟΜΟΣ", "είναι", "νόμος", "τον"]
    assert sides("R2", "right") == ["βροχή", "κάμπο", "ϕτερά", "ψωμί"]
    visit(page, address, target="cut", sort="literal", **{"class": "metaphorical"})
    scores = sorted(p for p in map(Timid.probability, TEXTS["/home/me/english.txt"]) if p > 0.5)
    shown = [float(text) for text in page.locator(".guess").all_inner_texts()]
    assert shown == pytest.approx(scores, abs=0.006)


def test_the_address_keeps_the_view_through_back_and_reload(page, address):
    visit(page, address).click("text=More filters")
    page.select_option("[name='m.title']", "Ψωμιά")
    assert words(page) == ["έκοψε", "κομμένο", "κόβει"]
    page.fill("#search", "ψωμι")
    page.press("#search", "Enter")
    assert status(page) == "2 lines"
    page.go_back()
    assert (status(page), page.input_value("#search")) == ("3 lines", "")
    page.go_forward()
    page.reload()
    first, second = exported(page)
    assert page.input_value("#search") == "ψωμι"
    assert (first["left"], first["word"], first["right"]) == ("'=1+1", "έκοψε", '\'-2 "ψωμί"')
    assert (second["probability"], second["class"], second["year"]) == ("", "not judged", "1955")
    assert status(visit(page, address, **{"m.year": "1900..1960"})) == "6 lines"
    assert status(visit(page, address, document="/home/me/english.txt", page=2)).startswith(
        "31–60 "
    )


def test_every_count_leads_to_as_many_lines(page, address):
    for way in "form", "document", "m.year", "R1":
        visit(page, address, view="counts", by=way, q="-qqq")
        for link in page.locator("#counts td.number a").all()[:4]:
            number = link.inner_text()
            link.click()
            assert status(page).split()[-2] == number
            page.go_back()
            settled(page)


def test_labels_of_the_users_files_look_unlike_guesses_and_give_the_rate(page, tmp_path):
    texts = sentences("cut", 200, 100) + sentences("opens", 3, 0, "noun")
    desk = Desk(tmp_path, dealt(texts))
    desk.ask()
    desk.list(desk.fill(1))
    summary = desk.scan()
    visit(page, address := desk.page(summary).as_uri(), label="random")
    assert status(page) == "30 lines"
    assert (
        page.locator(".label").count(),
        page.locator("#lines :is(.guess, .guessed)").count(),
    ) == (30, 0)
    assert page.inner_text("#rate").startswith(f"{summary.rates['rate'][0]:.0%} metaphorical")
    assert (
        visit(page, address, target="open").locator(".label").all_inner_texts()
        == ["✓ not this word"] * 3
    )


def test_the_rates_follow_the_chosen_target_and_lead_to_their_lines(page, tmp_path):
    desk = Desk(tmp_path, dealt(sentences("cut", 90, 40) + sentences("opens", 50, 5)))
    desk.ask(per_target=12)
    desk.list(desk.fill(1))
    fragment = desk.rates_page().with_suffix(".part").read_text("utf-8")
    summary = desk.scan()
    visit(page, desk.page(summary, rates_html=fragment).as_uri(), view="rates", target="open")
    (row,) = page.locator("#rates tbody tr:visible").all()
    rate = summary.rates.set_index("group").loc["open", "rate"]
    assert page.inner_text("#rate").startswith(f"{rate:.0%} metaphorical")
    row.get_by_text("12", exact=True).click()
    assert status(page) == "12 lines"


def test_a_group_of_dates_or_of_several_spellings_leads_to_all_its_lines(page, tmp_path):
    texts = dealt(sentences("cut", 12, 4), 4)
    table = {
        "date": ["1901-05-03", "c. 1905", "1925", "NA"],
        "kind": ["Ode", "ode", "ode.", "epic"],
    }
    pd.DataFrame({"file": list(texts), **table}).to_csv(path := tmp_path / "m.csv", index=False)
    compare = [{"column": "date", "bins": 20}, {"column": "kind"}]
    desk, settings = Desk(tmp_path, texts), {"metadata": str(path), "compare": compare}
    fragment = desk.rates_page(**settings).with_suffix(".part").read_text("utf-8")
    facts = pd.DataFrame(table, list(texts))
    address = desk.page(desk.scan(**settings), facts=facts, rates_html=fragment).as_uri()
    for group, count in ("1900–1919", 6), ("1920–1939", 3), ("ode", 9):
        visit(page, address, view="rates").get_by_role("link", name=group).click()
        page.wait_for_url("**#m.*")
        assert status(page) == f"{count} lines"


@pytest.mark.parametrize("screen", [LAPTOP, PHONE])
def test_every_view_fits_and_the_keyboard_reaches_the_lines(page, address, screen):
    page.set_viewport_size(screen)
    for view in "counts", "rates", "lines":
        assert fits(visit(page, address, view=view))
    for place in page.locator(".line .word").first, page.locator("#status"), page.locator("#next"):
        box = place.bounding_box()
        assert box["x"] + box["width"] < screen["width"] and box["y"] < screen["height"]
    page.focus(".export:visible")
    for key in "Tab", "ArrowDown", "Enter":
        page.keyboard.press(key)
    assert "Τὸν δρόμο" in page.inner_text(".whole")
    page.keyboard.press("ArrowRight")
    assert status(page) == "31–60 of 66 lines"
    assert page.locator("#lines [tabindex='0']").count() == 1


def many(folder, count):
    desk = Desk(folder, {"a.txt": ["Η γιαγιά έκοψε το ψωμί."], "b.txt": ["She opens it."]}, "el")
    table = pq.read_table(desk.found[0]).take([0] * (count - 1) + [1])
    ids = pa.array([f"{n:012}-2-00000000" for n in range(count)])
    pq.write_table(table.set_column(0, "id", ids), desk.found[0])
    return desk.page()


def test_search_sort_and_export_cover_sixty_thousand_hits(page, tmp_path):
    address = many(tmp_path, 60_000).as_uri()
    assert status(visit(page, address, q="ΨΩΜΙ")) == "1–30 of 59,999 lines"
    assert words(visit(page, address, sort="L1"))[:2] == ["opens", "έκοψε"]
    assert len({row["id"] for row in exported(page)}) == 60_000


def test_past_the_limit_counts_say_so_and_tables_hold_every_hit(page, tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "MOST_HITS", 40)
    monkeypatch.setattr(overflow, "ROWS", 60)
    path = many(tmp_path, 100)
    assert status(visit(page, path.as_uri())) == "1–30 of 40 lines in a sample of 40 of 100 hits"
    names = page.locator("#thinned a").all_inner_texts()
    tables = [pd.read_csv(path.with_name(name), sep="\t") for name in names]
    assert [len(table) for table in tables] == [60, 40]
    assert tables[1].iloc[-1][["left", "word", "right"]].tolist() == ["She ", "opens", " it."]


def test_counts_say_so_where_the_rates_cover_more_than_the_hits(page, tmp_path):
    desk = Desk(tmp_path, dealt(sentences("cut", 20, 5)))
    path = desk.page(rates=desk.scan().rates.assign(hits=80))
    assert status(visit(page, path.as_uri())) == "20 lines in a sample of 20 of 80 hits"
