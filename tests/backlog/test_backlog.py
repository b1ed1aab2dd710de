import io
from dataclasses import dataclass
from datetime import datetime

import numpy as np
import pytest
from building_blocks import collection_of, post, rows

from tagrec_db import recommending
from tagrec_db.backlog import proposing
from tagrec_db.methods.base import Candidates, Method

POSTS = [
    post("me", "python web", "Flask", time=datetime(2020, 1, 1)),
    post("me", "python data", "Pandas", time=datetime(2021, 1, 1)),
    post("me", "", "Django"),
    post("me", "data", "Polars"),
    post("me", "system:unfiled for:sam", "Bottle"),
]
SCORES = {
    "Django": {"python": 0.9, "web": 0.8, "data": 0.1},
    "Polars": {"data": 0.95, "python": 0.7, "web": 0.2},
    "Bottle": {"web": 0.6, "python": 0.5},
}


@dataclass(frozen=True)
class ByTitle(Method):
    """Scores from the table above, so that the tests do not depend on a trained ranker."""

    def score(self, batch):
        scored = [
            (number, tag, score)
            for number, one in enumerate(batch.posts)
            for tag, score in SCORES.get(one.query.title, {}).items()
        ]
        posts, tags, scores = zip(*scored, strict=True) if scored else ((), (), ())
        return Candidates(
            np.array(posts, int), np.arange(len(tags)), np.array(scores), tags, reasons=lambda row: [f"as {tags[row]}"]
        )


@pytest.fixture
def collection(db):
    collection = collection_of(db, POSTS)
    collection.propose(method=ByTitle())
    return collection


@pytest.fixture
def review(tagrec, monkeypatch):
    def run(*answers, options=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{answer}\n" for answer in answers)))
        return tagrec("review", *options)

    return run


def open_tags(collection, **options):
    return [(one.content_id, one.tag) for one in collection.proposals(**options)]


def tags_of(collection, content_id):
    return rows(collection, "select tags from posts where content_id = ?", content_id)[0][0]


def everything(collection):
    return [sorted(rows(collection, f"from {table}"), key=repr) for table in ("tas", "proposals", "context_tags")]


def test_the_backlog_ignores_machine_tags_and_no_post_is_offered_its_own(collection):
    expected = [(3, "python"), (3, "web"), (3, "data"), (4, "python"), (4, "web"), (5, "web"), (5, "python")]
    assert open_tags(collection) == expected
    assert collection.propose(method=ByTitle(), fewer_than=1) == proposing.ProposalRun(2, 2, 3 + 2)
    assert open_tags(collection) == [pair for pair in expected if pair[0] != 4]


def test_proposing_in_parts_gives_the_same(collection, monkeypatch):
    before = collection.proposals()
    monkeypatch.setattr(recommending, "POSTS_FOR_A_PROCESS", 1)
    assert collection.propose(method=ByTitle()) == proposing.ProposalRun(3, 3, 7)
    assert collection.proposals() == before


def test_proposals_are_never_learned_from(collection):
    collection.refit()
    assert rows(collection, "select posts from tag_frequency where tag = 'python'") == [(2,)]
    assert tags_of(collection, 3) == []
    assert len(collection.proposals()) == 7


def test_the_command_proposes_with_the_default_method_and_gives_reasons(db, tagrec):
    collection_of(db, [*POSTS[:2], post("me", "", "More on Flask")])
    proposals = tagrec("propose", "--own-tags", "--format", "json").json
    assert {(row["content_id"], row["tag"]) for row in proposals} >= {(3, "python"), (3, "web")}
    assert proposals[0]["reasons"]


def test_proposals_follow_edits(collection):
    collection.tag(3, ["Python"])
    collection.merge("web", into="python")
    assert open_tags(collection) == [(4, "python"), (5, "python"), (3, "data")]
    collection.never_suggest("py*")
    assert open_tags(collection) == [(3, "data")]
    collection.remove(2, 4)
    assert open_tags(collection) == []


def test_review_picks_types_skips_and_resumes(collection, review):
    first = review("1 2 +to read, c++", "", "q")
    assert "Django" in first.out and "as python" in first.out
    assert first.out.endswith("Gave 4 tags to 1 post, skipped 1. 1 post left: 'tagrec review' resumes here.\n")
    assert tags_of(collection, 3) == ["c++", "python", "to read", "web"]
    assert rows(collection, "select posts from tag_frequency where tag = 'python'") == [(3,)]
    assert rows(collection, "select count(*) from tas where accepted") == [(4,)]

    second = review("n")
    assert "Bottle" in second.out and "Polars" not in second.out
    assert "Nothing to review" in review().err
    review("a", options=["--skipped"])
    assert tags_of(collection, 4) == ["data", "python", "web"]


def test_undo_restores_everything_even_from_the_last_post(collection, review):
    before = everything(collection)
    outcome = review("a +extra", "+data, fast", "s", "u", "u", "u", "u", "q")
    assert "Nothing to undo" in outcome.out
    assert everything(collection) == before


def test_a_slip_never_becomes_a_tag(collection, review):
    before = everything(collection)
    assert review("w", "0", "4", "1 x", "+", ",", "²").err.count("Pick from 1 to 3") == 7
    assert everything(collection) == before


def test_decisions_outlive_the_next_proposal_run(collection, review):
    review("1", "s", "q")
    collection.propose(method=ByTitle())
    assert open_tags(collection) == [(5, "web"), (5, "python")]
    assert open_tags(collection, skipped=True) == [(4, "python"), (4, "web")]


def test_typed_tags_complete_from_the_owners_own(collection):
    collection.add(user="sam", tags=["pyramids"])
    collection.add(user="me", tags=["PyPy"])
    sitting = collection.review()
    assert sitting.completions(sitting.current(), "py") == ["python", "PyPy"]


def test_a_review_passes_over_a_post_removed_meanwhile(collection):
    sitting = collection.review()
    collection.remove(3)
    assert sitting.current().title == "Polars"


def test_accepting_above_a_score_includes_it_and_leaves_the_rest_open(collection, tagrec):
    listed = tagrec("review", "--accept-above", 0.7, "--dry-run", "--format", "json").json
    assert [row["score"] for row in listed] == [0.9, 0.8, 0.7]
    assert tagrec("review", "--accept-above", 0.7).out == "Accepted 3 tags for 2 posts.\n"
    assert (tags_of(collection, 3), tags_of(collection, 4)) == (["python", "web"], ["data", "python"])
    assert open_tags(collection) == [(5, "web"), (5, "python"), (4, "web"), (3, "data")]


def test_search_marks_proposed_tags_and_ranks_them_lower(collection, tagrec):
    hits = tagrec("search", "PYTHON", "--format", "json").json
    assert [(hit["content_id"], hit["match"], hit["score"]) for hit in hits] == [
        (2, "own", None),
        (1, "own", None),
        (3, "proposed", 0.9),
        (4, "proposed", 0.7),
        (5, "proposed", 0.5),
    ]


def test_search_options(collection, review):
    def found(*tags, **options):
        return [hit.content_id for hit in collection.search(*tags, **options)]

    assert found("python", "data") == [2, 4, 3]
    assert found("web", "data", any_tag=True, proposed=False) == [2, 1, 4]
    assert found("python", min_score=0.7) == [2, 1, 3, 4]
    assert found("python", limit=1) == [2]
    assert found("python", "unheard-of") == []
    review("n")
    assert found("python") == [2, 1, 4, 5]
    collection.merge("data", into="tables")
    assert found("data") == found("tables") == [2, 4]


def test_titles_and_tags_are_inert_in_the_terminal(db, tagrec, review):
    tag, title = "[red]x\x1b[2J", "[/bold] \x1b]0;owned\x07 :smile:"
    collection_of(db, [post("me", [tag, "=1+1"], title), post("me", "", title)])
    outcomes = [
        tagrec("propose", "--method", "popular"),
        tagrec("search", tag),
        review("a", "u"),
        tagrec("add", "--tag", tag),
        tagrec("merge", tag, "y"),
        tagrec("never-suggest", "add", tag),
    ]
    for outcome in outcomes:
        assert "[red]x" in outcome.out and "\x1b" not in outcome.out + outcome.err
    assert "[/bold]" in outcomes[2].out and ":smile:" in outcomes[2].out


def test_bad_requests_get_one_line(collection, tagrec):
    assert "from 1" in tagrec("propose", "--fewer-than", 0).error
    assert "Unknown method" in tagrec("propose", "--method", "x", "--fewer-than", 1).error
    assert "must be a number" in tagrec("review", "--accept-above", "nan").error
    assert "at least one tag" in tagrec("search", " ").error
    for command in (["propose"], ["review"], ["search", "web"]):
        assert "No post has the user 'sam'" in tagrec(*command, "--user", "sam").error
    assert len(collection.proposals()) == 7
