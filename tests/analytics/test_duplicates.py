import shlex

from building_blocks import collection_of, post, rows

COMMON = "book library café web2.0 python visualization content c net theory 11 कल"
RARE = "books libraries cafe web20 pyhton visualisation Book context c++ c# .net theora 1.1 काल"


def test_spelling_finds_each_kind_and_spares_different_tags(tagrec, db):
    collection = collection_of(db, [post("me", COMMON)] * 10 + [post("me", RARE)])
    assert set(rows(collection, "select tag, target, reason from spelling_duplicates")) == {
        ("books", "book", "plural"),
        ("libraries", "library", "plural"),
        ("cafe", "café", "punctuation or accent"),
        ("web20", "web2.0", "punctuation or accent"),
        ("pyhton", "python", "one letter"),
        ("visualisation", "visualization", "one letter"),
        ("Book", "book", "case or separator"),
    }
    pairs = tagrec("report", "--format", "json", "--limit", 4).json["spelling_duplicates"]
    assert len({pair["reason"] for pair in pairs}) == 4
    for pair in pairs:
        assert tagrec(*shlex.split(pair["command"])[1:]).status == 0
    assert rows(collection, "select count(*) from spelling_duplicates") == [(7 - 4,)]


def test_a_command_names_the_database_unless_it_is_the_default(tagrec, small, monkeypatch):
    def command(*options):
        return tagrec("report", "--format", "json", *options).json["spelling_duplicates"][0]["command"]

    assert shlex.split(command("--db", small.path))[-2:] == ["--db", str(small.path)]
    monkeypatch.setenv("TAGREC_DB", str(small.path))
    assert command() == "tagrec merge Python --into python"


def test_context_finds_substitutes_but_not_the_many_tags_of_one_topic(db):
    topics = {
        "browser script closure": {"javascript": 12, "js": 10, "ajax": 11},
        "train track station": {"railway": 12, "trains": 10},
        "oven flour recipe": {"bread": 10, "cake": 10, "pie": 10},
    }
    posts = [post("me", tag, title) for title, tags in topics.items() for tag in tags for _ in range(tags[tag])]
    assert rows(collection_of(db, posts), "select tag, target, similarity, reason from context_duplicates()") == [
        ("js", "javascript", 1, "short form"),
        ("trains", "railway", 1, "closest pair"),
    ]
