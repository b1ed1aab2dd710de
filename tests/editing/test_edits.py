from datetime import datetime

import pytest
from building_blocks import collection_of, post, rows

import tagrec_db
from tagrec_db import InputError, Query
from tagrec_db.limits import MAX_TAGS_PER_POST
from tagrec_db.methods.registry import METHODS

POSTS = [
    post("ann", "js web", "Closures", "https://a.org/1"),
    post("ann", "JavaScript ecmascript", "Promises", "https://a.org/2"),
    post("bob", "js zebra", "Stripes", "https://a.org/1"),
    post("bob", "web", "Forms", "https://b.org/"),
]


@pytest.fixture
def collection(db):
    return collection_of(db, POSTS)


def tags_by_post(collection):
    return dict(rows(collection, "select content_id, tags from posts"))


def suggested(collection, **query):
    return [one.tag for one in collection.recommend(**{"method": "popular", "limit": 20} | query)]


def test_the_first_add_makes_the_database_and_the_next_lookup_has_learned(tagrec):
    added = tagrec("add", "--title", "Sourdough starter", "--tag", " baking ", "--tag", "", "--format", "json")
    assert added.json == [{"content_id": 1_000_000_001, "is_new": True, "tags": ["baking"]}]
    assert tagrec("recommend", "--title", "Sourdough", "--format", "json").json[0]["tag"] == "baking"
    [stored] = tagrec("search", "baking", "--format", "json").json
    assert stored["user"] == "me" and stored["time"] is not None


def test_a_post_without_a_user_goes_to_the_only_one(db):
    assert collection_of(db, POSTS[:2]).add(title="Modules").user == "ann"


def test_adding_a_known_resource_updates_only_its_owners_post(collection):
    added = collection.add(user="ann", url="http://www.a.org/1/?utm_source=x", text="Good", tags=["JS", "scope"])
    assert (added.content_id, added.is_new, added.tags) == (1, False, ["scope"])
    assert rows(collection, "select title, text, tags from posts where url = 'https://a.org/1' order by post_id") == [
        ("Closures", "Good", ["js", "scope", "web"]),
        ("Stripes", None, ["js", "zebra"]),
    ]
    assert rows(collection, "select tag from tas where accepted") == [("scope",)]


def test_repeats_in_one_batch_are_one_post_but_posts_without_a_resource_are_not(collection):
    queries = [Query(url="https://c.org", title="C", tags=["x"]), Query(url="c.org", tags=["y"]), Query(tags=["z"])]
    ids = [one.content_id - 1_000_000_000 for one in collection.add_many([*queries, queries[-1]])]
    assert ids == [1, 1, 2, 3]
    assert rows(collection, "select title, tags from posts where host = 'c.org'") == [("C", ["x", "y"])]


def test_a_publication_is_found_again_by_title_and_first_author(collection):
    first = collection.add(title="Sketch of the Engine", author="Lovelace, Ada and Menabrea, L.", tags=["history"])
    again = collection.add(title="sketch of the engine", author="A. Lovelace", tags=["computing"])
    assert again.content_id == first.content_id
    assert rows(collection, "select title, author from bibtex") == [
        ("Sketch of the Engine", "Lovelace, Ada and Menabrea, L.")
    ]


def test_a_later_export_updates_an_added_post_and_keeps_its_tags(db, tmp_path):
    collection = tagrec_db.open(db)
    added = collection.add(url="https://a.org/1", tags=["mine"], time=datetime(2020, 1, 1))
    export = tmp_path / "bookmarks.html"
    export.write_text('<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><DT><A HREF="https://a.org/1" TAGS="theirs">T</A></DL>')
    collection.load(export)
    assert tags_by_post(collection) == {added.content_id: ["mine", "theirs"]}


def test_a_later_bibtex_file_updates_an_added_publication_though_it_has_a_year(db, tmp_path):
    collection = tagrec_db.open(db)
    added = collection.add(title="Sketch of the engine", author="Ada Lovelace", tags=["mine"])
    export = tmp_path / "papers.bib"
    entry = "@book{{{0}, title={{Sketch of the Engine}}, author={{Lovelace, A.}}, year={1}, keywords={{{0}}}}}\n"
    export.write_text(entry.format("first", 1843) + entry.format("reprint", 1953))
    assert [(one.new, one.updated) for one in (collection.load(export), collection.load(export))] == [(1, 1), (0, 0)]
    assert tags_by_post(collection) == {added.content_id: ["first", "mine"], added.content_id + 1: ["reprint"]}


def test_a_private_add_shapes_only_its_owners_suggestions(collection):
    collection.add(user="ann", title="Diagnosis", tags=["health"], private=True)
    assert "health" in suggested(collection, user="ann", title="Diagnosis", method="hybrid")
    assert "health" not in suggested(collection, user="bob", title="Diagnosis", method="hybrid")


def test_a_private_tag_stays_private_on_another_post(collection):
    with collection.database.writing() as session:
        session.connection.execute("update tas set private = true where tag = 'zebra'")
    collection.refit()
    collection.tag(4, ["zebra"])
    assert "zebra" not in suggested(collection, user="ann")


def test_too_many_tags_on_a_stored_post_change_nothing(collection):
    with pytest.raises(InputError, match="501 tags"):
        collection.tag(4, [f"t{number}" for number in range(MAX_TAGS_PER_POST)])
    assert tags_by_post(collection)[4] == ["web"]


def test_a_removed_tag_is_suggested_by_no_method_before_a_refit(collection):
    asked = {"user": "bob", "title": "Stripes", "url": "https://a.org/1", "tags": ["js"]}
    assert "zebra" in suggested(collection, method="hybrid-em", **asked)
    collection.remove(3)
    assert [name for name in METHODS if "zebra" in suggested(collection, method=name, **asked)] == []


def test_remove_takes_ids_urls_and_single_tags(collection, tagrec):
    assert tagrec("remove", "--url", "a.org/1/", "--user", "bob").out == "Removed 1 post.\n"
    assert tagrec("remove", 2, "--tag", "java-script").out == "Took the tag off 1 post.\n"
    assert tagrec("remove", "--user", "ann", "--dry-run").out.startswith("2 posts")
    assert tagrec("remove", 4).status == 0
    assert tags_by_post(collection) == {1: ["js", "web"], 2: ["ecmascript"]}


def test_a_removed_user_is_in_no_table(collection):
    collection.propose(method="popular", fewer_than=3)
    with collection.database.writing() as session:
        session.connection.execute(
            "insert into rejected_rows select 'test', 'tas', 1, 'short', unnest([e'bob\\tx', 'ann'])"
        )
    assert collection.remove(user="bob") == 2
    tables = rows(collection, "select table_name from duckdb_tables() where database_name = 'tagrec'")
    everything = repr([rows(collection, f"from {table}") for (table,) in tables]).lower()
    assert [trace for trace in ("bob", "zebra", "stripes", "b.org") if trace in everything] == []
    assert rows(collection, "select record from rejected_rows") == [("ann",)]
    assert rows(collection, "select fitted_posts, changed_posts from tagrec_state") == [(2, 0)]


def test_a_source_is_named_by_its_path_or_by_a_name_that_only_it_has(collection, tagrec, tmp_path, monkeypatch):
    with collection.database.writing() as session:
        for content_id, source in enumerate(["old/links.html", "new/links.html", "new/papers.bib"], 1):
            session.connection.execute(
                "update post_records set source = ? where content_id = ?", [str(tmp_path / source), content_id]
            )
    monkeypatch.chdir(tmp_path)
    assert "Several sources" in tagrec("remove", "--source", "links.html").error
    assert tagrec("remove", "--source", "old/links.html").status == 0
    assert tagrec("remove", "--source", "papers.bib").status == 0
    assert set(tags_by_post(collection)) == {2, 4}


def test_merged_tags_count_as_one_and_the_raw_table_keeps_them(collection, tagrec):
    merged = tagrec("merge", "JS", "ecmascript", "--into", "JavaScript")
    assert merged.out == "Replaced JS, ecmascript with JavaScript in 3 posts.\n"
    assert rows(collection, "select posts, users from tag_frequency where tag = 'JavaScript'") == [(3, 2)]
    assert sorted(suggested(collection)) == ["JavaScript", "web", "zebra"]
    assert rows(collection, "select count(*) from tas where tag = 'js'") == [(2,)]


def test_a_merge_covers_later_posts(collection):
    collection.merge("js", into="JavaScript")
    added = collection.add(title="Later", tags=["js", "javascript"])
    assert tags_by_post(collection)[added.content_id] == ["JavaScript"]


@pytest.mark.parametrize(
    ("merges", "rules"),
    [
        pytest.param([("js", "web"), ("web", "www")], {"js": "www", "web": "www"}, id="chain"),
        pytest.param([("js", "web"), ("zebra", "js")], {"js": "web", "zebra": "web"}, id="into a merged tag"),
        pytest.param([("js", "web"), ("web", "js")], {"js": "js", "web": "js"}, id="cycle"),
        pytest.param([("js", "web"), ("web", "Web")], {"js": "Web", "web": "Web"}, id="respelling"),
        pytest.param([("js", "web"), ("js", "zebra")], {"js": "zebra"}, id="second thoughts"),
    ],
)
def test_rules_never_chain(collection, merges, rules):
    for tag, target in merges:
        collection.merge(tag, into=target)
    assert collection.merges() == rules
    assert tags_by_post(collection)[1] == sorted({rules["js"], rules.get("web", "web")})
    assert rules["js"] in suggested(collection)


def test_a_merge_is_listed_and_can_be_undone(collection, tagrec):
    before = tags_by_post(collection)
    tagrec("merge", "js", "web")
    assert tagrec("merge", "--format", "json").json == [{"tag": "js", "into": "web"}]
    assert tagrec("merge", "--undo", "js").out == "Gave js back to 2 posts.\n"
    assert tags_by_post(collection) == before


def test_the_never_suggest_list_is_edited_by_commands(collection, tagrec, db, monkeypatch):
    tagrec("never-suggest", "add", "WEB", "*script")
    assert sorted(suggested(collection)) == ["js", "zebra"]
    assert tags_by_post(collection)[4] == ["web"]
    monkeypatch.delenv("TAGREC_DB")
    assert tagrec("never-suggest", "--db", db, "remove", "web").status == 0
    listed = {row["pattern"] for row in tagrec("never-suggest", "list", "--db", db, "--format", "json").json}
    assert {"*script", "system:*"} <= listed and "WEB" not in listed
    assert sorted(suggested(collection)) == ["js", "web", "zebra"]


def test_the_tool_says_when_a_refit_is_due(collection, tagrec):
    collection.add_many(Query(title="Note", tags=["notes"]) for _ in range(23))
    assert tagrec("add", "--tag", "notes").err == ""
    assert tagrec("refit", "--if-due").out == "No refit is due.\n"
    assert "tagrec refit" in tagrec("add", "--tag", "notes").err
    assert tagrec("refit", "--if-due").out == "Refitted.\n"
    assert not collection.refit_is_due()


def test_bad_edits_get_one_line_and_change_nothing(collection, tagrec):
    refusals = {
        ("add", "--user", "ann", "--tag", " "): "nothing to add",
        ("add", "--title", "x", "--time", "soon"): "Cannot read the time",
        ("add", "--post", 9, "--tag", "x"): "no post 9",
        ("add", "--post", 1, "--tag", "x", "--title", "y"): "--post goes with --tag",
        ("remove",): "Say what to remove",
        ("remove", 1, 10**30): f"no post {10**30}",
        ("remove", 1, 3, "--user", "ann"): "Not each of these posts",
        ("remove", "--user", ""): "No post has the user ''",
        ("remove", "--url", ""): "No post has the URL ''",
        ("remove", "--url", "a.org/1"): "2 users",
        ("remove", "--source", "nowhere"): "Choose from: test",
        ("remove", "--source", ""): "No source",
        ("remove", "--user", "ann", "--tag", "js"): "by id or URL",
        ("remove", 1, "--tag", "zebra"): "has the tag 'zebra'",
        ("merge", "js", "typo", "--into", "web"): "No post has the tag 'typo'",
        ("merge", "js"): "A merge needs",
        ("merge", "js", "--into", " "): "A merge needs",
        ("merge", "--undo", "js"): "was not merged",
        ("never-suggest", "remove", "imported", "js"): "'js' is not on the list",
    }
    for arguments, message in refusals.items():
        assert message in tagrec(*arguments).error
    assert rows(collection, "select revision from tagrec_state") == [(1,)]


def test_only_add_makes_a_missing_database(tagrec, db):
    for arguments in (["remove", 1], ["merge", "a", "b"], ["refit"], ["propose"], ["review"], ["search", "a"]):
        assert "There is no database" in tagrec(*arguments).error
    assert "nothing to add" in tagrec("add").error
    assert not db.exists()
