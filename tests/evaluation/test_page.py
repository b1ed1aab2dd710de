import pytest
from browsing import opened
from building_blocks import collection_of, post

ODD_LABEL = "<img src=x> $a$"


def test_the_page_in_the_browser(topical, test_set, tmp_path):
    test, truth = test_set
    evaluation = topical.evaluate({"learned": "learned", ODD_LABEL: "popular"}, test=test, truth=truth)
    evaluation.write_html(tmp_path / "page.html")
    with opened(tmp_path / "page.html") as tab:
        assert tab.locator("dd").all_inner_texts()[:3] == ["60", "3", "learned"]
        assert tab.locator("tbody td").nth(1).inner_text() == f"{evaluation['learned'].measures['f1_at_5']:.3f}"
        for title in ("F1 at k", "By user, known or new: F1@5", "By class: F1@5"):
            plot = tab.get_by_role("img", name=title, exact=True)
            assert plot.bounding_box()["height"] > 100
            assert {"learned", ODD_LABEL} <= set(plot.locator("text").all_text_contents())
        assert "perfect" in tab.get_by_role("img", name="Are scores probabilities?").text_content()
        assert tab.locator("img").count() == 0
        tab.get_by_role("link", name="Calibration").click()
        assert tab.evaluate("scrollY") > 1000
        tab.set_viewport_size({"width": 390, "height": 800})
        assert tab.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("posts", [0, 1])
def test_the_page_of_too_few_posts(tagrec, db, tmp_path, posts):
    collection_of(db, [post("u", "a")] * posts)
    assert tagrec("evaluate", "--html", tmp_path / "page.html").status == 0
    with opened(tmp_path / "page.html") as tab:
        assert f"Tagged posts here: {posts}." in tab.locator("main").inner_text()
