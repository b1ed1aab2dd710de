from pathlib import Path

from tagrec_db.methods.registry import METHODS, method_named


def test_lists_every_method_without_a_database(tagrec, db):
    listed = tagrec("methods", "--format", "json").json
    assert [method["name"] for method in listed] == list(METHODS)
    assert [method["name"] for method in listed if method["is_default"]] == ["learned"]
    table = tagrec("methods").out
    assert all(name in table for name in METHODS)
    assert not db.exists()


def test_one_method_shows_its_parameters(tagrec):
    [method] = tagrec("methods", "vote+", "--format", "json").json
    assert {one["name"]: (one["value"], one["allowed"]) for one in method["parameters"]} == {
        "measure": ("asymmetric", "asymmetric or jaccard"),
        "m": (25, "1 to 1000"),
        "ks": (9, "0 to 100"),
        "kd": (11, "0 to 100"),
        "kr": (4, "0 to 1000"),
    }
    assert "Jaccard" in tagrec("methods", "vote+").out
    assert "no parameters" in tagrec("methods", "popular").out
    assert "Unknown method 'magic'" in tagrec("methods", "magic").error


def test_the_docs_name_every_method_and_parameter():
    page = (Path(__file__).parents[2] / "docs" / "methods.md").read_text(encoding="utf-8")
    names = {*METHODS, *(key for name in METHODS if name != "learned" for key in method_named(name).parameters())}
    assert [name for name in names if f"`{name}`" not in page] == []
