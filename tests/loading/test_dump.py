from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from loading.read_files import read, write

from tagrec_db import InputError, Query
from tagrec_db.loading.test_sets import read_test_set, read_truth
from tagrec_db.readers import staging

DAY = "2009-01-31 14:30:00"
TAS = f"7\tpython\t1\t1\t{DAY}\n7\tnull\t1\t1\t{DAY}\n8\tweb\t2\t1\t1815-12-10 00:00:00\n"
BOOKMARK = f"1\th1\thttp://a.org\tA\tone\r\\\ntwo\t{DAY}\n2\th2\t\\N\tB\t\\N\t0000-00-00 00:00:00\n"


def bibtex_row(content_id, journal="\\N", abstract="\\N", title="T"):
    return "\t".join(
        [str(content_id), journal, *["\\N"] * 24, abstract, "s0", "s1", "s2", "book", title, "A", "", "2001"]
    )


def test_values_are_kept_and_unknown_dates_are_unknown():
    result = read({"tas": TAS, "bookmark": BOOKMARK, "relation": "7\ta\tb\n", "README": "title\nx\n"})
    assert result["content_id"] == [1, 2]
    assert result["tags"] == [["python", "null"], ["web"]]
    assert result["text"] == ["one\r\ntwo", None]
    assert result["posted_at"] == [datetime(2009, 1, 31, 14, 30), None]
    assert result.tas[0] == ("8", "web", 2, 1, datetime(1815, 12, 10), False, False)
    assert result.skipped == ["README", "relation"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("a\\\tb\\\nc\\\\", "a\tb\nc\\"),
        (r"\0\b\n\r\t\Z\q", "\0\b\n\r\t\x1aq"),
        (r"\\N", r"\N"),
        (r"a\Nb \\n \\s \s \l \\l", r"aNb \n \s s l \l"),
        ('"quoted\r', '"quoted\r'),
    ],
)
def test_escapes(written, meant):
    assert read({"tas": TAS, "bookmark": f"1\th\tu\tA\t{written}\t{DAY}"})["text"][0] == meant


@settings(max_examples=12)
@given(notes=st.lists(st.text('\\\t\n\r\0Nnls"é', max_size=8), min_size=1, max_size=12), block=st.integers(1, 80))
def test_any_text_survives_whatever_the_block_size(notes, block):
    escaped = (note.translate({92: "\\\\", 9: "\\\t", 10: "\\\n", 0: "\\0"}) for note in notes)
    bookmark = "".join(f"{number}\th\tu\tA\t{note}\t{DAY}\n" for number, note in enumerate(escaped))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(staging, "_BLOCK_CHARACTERS", block + 40)
        assert read({"tas": "", "bookmark": bookmark})["text"] == notes


def test_a_dump_that_passed_through_windows_and_gained_headers_loads_the_same():
    clean = {"tas": TAS, "bookmark": BOOKMARK, "bibtex": bibtex_row(3) + "\n"}
    headers = {
        "tas": "user\ttag\tcontent_id\tcontent_type\tdate",
        "bookmark": "Content ID\turl",
        "bibtex": "content_id",
    }
    changed = {name: f"\ufeff{headers[name]}\n{text}\n".replace("\n", "\r\n") for name, text in clean.items()}
    expected, result = read(clean), read(changed)
    assert (result.posts, result.bibtex, result.counts) == (expected.posts, expected.bibtex, (6, 6, 0, 0))


def test_malformed_rows_are_kept_with_their_lines():
    tas = (
        TAS * 2 + f"7\tx\t1.5\t1\t{DAY}\n7\tx\t1\t3\t{DAY}\n7\tx\t1\t1\t01/02/24\n9\tx\t1\t1\t{DAY}\n7\t\t1\t1\t{DAY}\n"
    )
    result = read({"tas": tas, "bookmark": BOOKMARK + f"3\th\tu\tA\tB\t{DAY}\textra\n2\th\tu\tagain\t\t{DAY}\n"})
    assert [(line, reason) for line, reason, _ in result.rejected] == [
        (7, "the content_id 1.5 is not a whole number"),
        (8, "the content_type is neither 1 nor 2"),
        (9, "the date 01/02/24 is not written as 2009-01-31 14:30:00"),
        (10, "an earlier row gives this post to another user"),
        (11, "the tag is missing"),
        (4, "it has 7 fields, not 6"),
        (5, "an earlier row has the same content_id"),
    ]
    assert result.rejected[5][2] == f"3\th\tu\tA\tB\t{DAY}\textra"
    assert result.counts == (11 + 4, 6 + 2, 0, 7)


def test_a_mostly_malformed_file_is_refused():
    with pytest.raises(InputError, match=r"tas was refused, as 2 of its 3 records .* Line 1: it has 1 fields"):
        read({"tas": f"a\nb\n7\tx\t1\t1\t{DAY}\n"})


def test_a_post_may_lack_its_tags_or_its_content_and_an_id_may_serve_both_tables():
    result = read({"tas": f"7\tx\t1\t2\t{DAY}\n7\ty\t5\t1\t{DAY}\n", "bookmark": BOOKMARK, "bibtex": bibtex_row(1)})
    assert result["original_id"] == ["1", "5", "1", "2"]
    assert len(set(result["content_id"])) == 4
    assert result["title"] == ["T", None, "A", "B"]
    assert result["user_name"] == ["7", "7", "me", "me"]


def test_a_post_with_too_many_tags_is_rejected_whole():
    tas = "".join(f"7\tt{n}\t{1 if n <= 500 else n}\t1\t{DAY}\n" for n in range(1100))
    result = read({"tas": tas, "bookmark": BOOKMARK})
    assert {reason for _, reason, _ in result.rejected} == {"the post has 501 tags, and the limit is 500"}
    assert (len(result.rejected), 1 in result["content_id"]) == (501 + 1, False)


def test_test_posts_have_the_text_that_loading_would_give_them(tmp_path):
    tas = f"8\tnull\t3\t2\t{DAY}\n" + TAS
    posts = read_test_set(write(tmp_path, {"tas": tas, "bookmark": BOOKMARK, "bibtex": bibtex_row(3, "J", "About")}))
    time = datetime(2009, 1, 31, 14, 30)
    assert posts[0] == (
        3,
        Query(user="8", title="T", text="About\nJ", author="A", resource="s1", time=time, type="bibtex"),
    )
    assert [(post, query.tags) for post, query in posts[1:]] == [(1, ("python", "null")), (2, ("web",))]


def test_truth_keeps_every_tag_as_written(tmp_path):
    write(tmp_path, {"truth": "1\tb\t9\t2\tsoon\n1\t\\N\t9\t2\t\n1\tnull\t4\t1\t\n", "short": TAS + "1\tb\n"})
    assert list(read_truth(tmp_path / "truth").items()) == [(9, (2, ["b", ""])), (4, (1, ["null"]))]
    with pytest.raises(InputError, match="short, line 4: it has 2 fields, not 5"):
        read_truth(tmp_path / "short")


def test_mixed_line_ends_blank_lines_and_trailing_tabs():
    result = read({"tas": f"7\ta\t1\t1\t{DAY}\r\n  \n\t\t\t\t\n7\tb\t1\t1\t{DAY}\t\n"})
    assert (result["tags"], result.counts) == ([["a", "b"]], (2, 2, 0, 0))
