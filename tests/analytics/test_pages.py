import random
import warnings
from datetime import datetime

import pytest
from browsing import opened
from building_blocks import collection_of, post

from tagrec_db.pages.content import Bars, Column, Headline, Page, Plot, Section, Series, Table
from tagrec_db.pages.html import render_html, write_html

ODD = ["<script>alert(1)</script>", '"><img src=x>', r"$\oops$ & $5", "_日本語 हिन्दी 🐍", "</text></svg>"]
SIDEWAYS = "[document.documentElement, ...document.querySelectorAll('.table')].some(e => e.scrollWidth > e.clientWidth)"


def odd_page():
    blocks = [
        *ODD,
        Headline({text: text for text in ODD}),
        Table(ODD[0], [Column("tag", ODD[1])], [{"tag": text} for text in ODD], ODD[4]),
        Plot(ODD[1], [Series(text, [1, 2], [0.1, 0.2]) for text in ODD], ODD[2], ODD[3]),
        Bars(ODD[1], ODD, {"score": [1, 2, 3, 4, 5]}, intervals={"score": [(0, 6)] * 5}),
    ]
    return Page(ODD[0], ODD[1], [Section(ODD[0], blocks), Section(ODD[1], [])])


def test_text_stays_text_in_the_browser(tmp_path):
    with warnings.catch_warnings(action="error"):
        write_html(odd_page(), tmp_path / "odd.html")
    with opened(tmp_path / "odd.html") as tab:
        assert tab.title() == ODD[0]
        assert tab.locator("script, img").count() == 0
        assert tab.locator("td").all_text_contents() == ODD
        for plot in range(2):
            assert set(ODD) <= set(tab.locator("svg").nth(plot).locator("text").all_text_contents())


def test_a_page_is_the_same_each_time():
    assert render_html(odd_page()) == render_html(odd_page())


def test_the_report_in_the_browser(tagrec, db, tmp_path):
    draw = random.Random(0)
    posts = [
        post(
            f"user{number % 3}",
            {f"tag{int(draw.paretovariate(0.5))}" for _ in range(draw.randint(1, 8))},
            f"Title {number % 7}",
            f"https://site{number % 5}.org/{number % 90}",
            time=datetime(2020 + number % 3, number % 12 + 1, 1),
        )
        for number in range(300)
    ]
    collection_of(db, [*posts, post("user0", "Tag1")])
    (tmp_path / "index.sense").write_text("tag1%1:15:00:: 00000001 1 0\n")
    outcome = tagrec("report", "--html", tmp_path / "report.html", "--wordnet", tmp_path)
    assert (outcome.status, outcome.out) == (0, "")
    with opened(tmp_path / "report.html") as tab:
        assert tab.locator("dd").first.inner_text() == "301"
        assert [plot.bounding_box()["height"] > 100 for plot in tab.locator("svg").all()] == [True] * 5
        assert "power law" in tab.get_by_role("img", name="Tag frequency").text_content()
        assert tab.locator("td.code").first.inner_text() == "tagrec merge Tag1 --into tag1"
        assert not tab.evaluate(SIDEWAYS)
        tab.get_by_role("link", name="Tag hygiene").click()
        assert tab.evaluate("scrollY") > 1000
        tab.set_viewport_size({"width": 390, "height": 800})
        assert tab.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize(("posts", "sections"), [([], 1), ([post("me", "one", time="2024-05-01")], 5)])
def test_the_smallest_reports_in_the_browser(db, tmp_path, posts, sections):
    with warnings.catch_warnings(action="error"):
        collection_of(db, posts).report(html=tmp_path / "report.html")
    with opened(tmp_path / "report.html") as tab:
        assert tab.locator("h2").count() == sections
        assert tab.locator("dd").first.inner_text() == str(len(posts))
