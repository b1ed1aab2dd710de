import re
from pathlib import Path

import pytest
from evaluation.dumps import write_test_set

import tagrec_db

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}
CODE_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)


def prose(page):
    return CODE_BLOCK.sub("", page.read_text("utf-8"))


def links(page):
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", prose(page)) if "://" not in link]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def examples(page):
    return [code for language, code in CODE_BLOCK.findall(page.read_text("utf-8")) if language == "python"]


@pytest.mark.parametrize("name", PAGES)
def test_relative_links_resolve(name):
    def resolves(link):
        path, _, anchor = link.partition("#")
        target = PAGES[name].parent / (path or name)
        return target.exists() and (not anchor or anchor in anchors(target))

    assert [link for link in links(PAGES[name]) if not resolves(link)] == []


def test_the_readme_links_every_page():
    assert {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")} - set(links(PAGES["README.md"])) == set()


def test_the_library_page_runs_from_top_to_bottom(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_test_set(tmp_path, {1: ("user4", "https://duckdb.org/", "SQL in DuckDB", [], ["sql"])})
    names = {"__name__": __name__}
    for code in examples(PAGES["library.md"]):
        exec(code, names)
    assert "bread" in [one.tag for one in names["bread_tags"]]
    assert "python" in [one.tag for one in names["python_tags"]]
    assert len(names["titles"]) == 32
    assert tagrec_db.score("truth", "result.txt").measures["r_at_5"] == 1
    assert "LINE 1: select colour" in capsys.readouterr().out
