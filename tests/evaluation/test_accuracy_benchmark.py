import re

from benchmarks import accuracy
from benchmarks.accuracy import Figure


def test_a_partial_run_rewrites_only_its_own_cells():
    page = "Before\n<!-- table baselines -->\n<!-- end -->\nAfter"
    first = accuracy.rewritten(page, {Figure("bookmarks", "bll"): 0.1, Figure("questions", "bll"): 0.2})
    second = accuracy.rewritten(first, {Figure("questions", "bll"): 0.3456})
    assert "| `bll` | .100 | .200 |  |" in first
    assert second == first.replace(".200", ".346")
    assert second.startswith("Before\n") and second.endswith("\nAfter")


def test_the_page_holds_every_table_as_the_script_writes_it():
    page = accuracy.PAGE.read_text(encoding="utf-8")
    assert sorted(re.findall(r"<!-- table (\S+) -->", page)) == sorted(accuracy.TABLES)
    assert accuracy.rewritten(page, {}) == page


def test_the_check_fails_outside_the_bounds():
    assert accuracy.check({Figure("bookmarks", "hybrid"): 0.26, Figure("photos", "sum"): 0.19})
    assert not accuracy.check({Figure("bookmarks", "hybrid"): 0.2599, Figure("photos", "sum"): 0.19})
    assert not accuracy.check({Figure("photos", "sum"): 0.2})
