import csv
import io
import json
from datetime import datetime

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from loading.read_files import read, read_paths

from tagrec_db import InputError
from tagrec_db.readers import staging, tables

CLEAN = 'Tags,Link,TITLE\n"a,b c",http://a.org,"Two\nlines, ""quoted"""\n,http://b.org,B\n'


def dated(*dates):
    return "url;date\n" + "".join(f"a.org/{number};{date}\n" for number, date in enumerate(dates))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        '\ufeffMy links;;\r\n\r\ntags;url;title\r\n;;\r\na,b c;http://a.org;"Two\r\nlines, ""quoted"""\r\n\r\n;http://b.org;B;',
        'tags\turl\ttitle\na | b c\thttp://a.org\t"Two\nlines, ""quoted"""\ntags\turl\ttitle\n\t http://b.org \tB\n',
        json.dumps(
            [
                {"url": "http://a.org", "title": 'Two\nlines, "quoted"', "tags": ["a", "b c"]},
                {"url": "http://b.org", "title": "B"},
            ]
        ),
        '{"url": "http://a.org", "title": "Two\\nlines, \\"quoted\\"", "tags": "a;b c"}\n\n'
        '{"url": "http://b.org", "title": "B", "tags": null}',
        json.dumps(
            {
                "count": 2,
                "results": [
                    {"link": "http://a.org", "title": 'Two\nlines, "quoted"', "tags": [{"name": "a"}, {"name": "b c"}]},
                    {"link": "http://b.org", "title": "B"},
                ],
            },
            indent=1,
        ),
    ],
)
def test_every_spelling_of_a_table_gives_the_same_posts(text):
    result = read(text)
    assert result["url"] == ["http://a.org", "http://b.org"]
    assert result["title"] == ['Two\nlines, "quoted"', "B"]
    assert (result["tags"], result.counts) == ([["a", "b c"], []], (2, 2, 0, 0))


@settings(max_examples=10)
@given(notes=st.lists(st.text('",\n;x\\é', max_size=8), min_size=1, max_size=9), block=st.integers(1, 60))
def test_what_a_csv_writer_writes_is_read_whatever_the_block_size(notes, block):
    text = io.StringIO()
    csv.writer(text).writerows([["note", "url"], *([f"<{note}>", f"a.org/{n}"] for n, note in enumerate(notes))])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(staging, "_BLOCK_CHARACTERS", block)
        assert read(text.getvalue())["text"] == [f"<{note}>" for note in notes]


def test_bad_rows_are_rejected_with_their_lines():
    result = read(CLEAN + '\nx,c.org,C,surplus\nlonely\nx,d.org,"never closed\nx,e.org,E\n')
    assert result.rejected == [
        (6, "it has 4 fields, not 3", "x,c.org,C,surplus"),
        (7, "it has 1 fields, not 3", "lonely"),
    ]
    assert result["title"][2:] == ['"never closed', "E"]


def test_bad_json_lines_are_rejected_and_a_bad_document_is_refused():
    result = read(
        '{"url": "a.org"\n{"url": "b.org"}\n[1]\n{"url": "c.org"}\n{"url": "d.org"}\n{"url": "e.org"}\n{"x": 1}'
    )
    assert ([line for line, *_ in result.rejected], result.counts) == ([1, 3, 7], (7, 4, 0, 3))
    with pytest.raises(InputError, match=r"not valid JSON: .* at line 2"):
        read('[{"url": "a.org"},\n{"url": ')


def test_pinboard():
    pin = {
        "href": "http://a.org",
        "description": "A",
        "extended": "Note",
        "time": "2020-01-02T03:04:05Z",
        "toread": "no",
    }
    result = read(json.dumps([pin | {"shared": "yes", "tags": "a,b .secret"}, pin | {"href": "b.org", "shared": "no"}]))
    assert (result["title"], result["text"], result["private"]) == (["A"] * 2, ["Note"] * 2, [False, True])
    assert [(tag, private) for _, tag, _, _, _, private, _ in result.tas] == [("a,b", False), (".secret", True)]
    assert (result["posted_at"][0], result["extra"][0]) == (datetime(2020, 1, 2, 3, 4, 5), '{"toread":"no"}')


def test_raindrop_and_exiftool():
    raindrop = read(
        "id,title,note,excerpt,url,folder,tags,created,cover\n"
        "5,A,Mine,Theirs,a.org,F,two words,2020-01-02T03:04:05.000Z,\n"
    )
    assert (raindrop["tags"], raindrop["text"]) == ([["two words"]], ["Mine"])
    assert json.loads(raindrop["extra"][0]) == {"id": "5", "excerpt": "Theirs", "folder": "F"}
    photos = read(
        'SourceFile,IPTC:Keywords,DateTimeOriginal\n./a.jpg,"New York, night",2020:01:02 03:04:05\n'
        "./b.jpg,,0000:00:00 00:00:00\n"
    )
    assert (photos["hash"], photos["tags"]) == (["./a.jpg", "./b.jpg"], [["New York", "night"], []])
    assert photos["posted_at"] == [datetime(2020, 1, 2, 3, 4, 5), None]


@pytest.mark.parametrize("lines_at_once", [2, 1000])
def test_one_tag_a_row_with_titles_in_another_file(lines_at_once, monkeypatch):
    monkeypatch.setattr(tables, "_LINES_AT_ONCE", lines_at_once)
    tags = 'userId,movieId,tag,timestamp\n1,7,"slow, long",300\n2,7,fun,200\n1,7,sad,100\n1,8,fun,400\n1,7,sad,500\n'
    ratings = "userId,movieId,rating,timestamp\n1,7,5,100\n"
    result = read({"movies.csv": "movieId,title\n7,Seven\n9,Nine\n", "tags.csv": tags, "ratings.csv": ratings})
    assert (result["user_name"], result["title"]) == (["1", "2", "1"], ["Seven", "Seven", None])
    assert result["tags"] == [["slow, long", "sad"], ["fun"], ["fun"]]
    assert result["posted_at"][0] == datetime(1970, 1, 1, 0, 1, 40)
    assert (result.counts, result.skipped) == ((5, 3, 2, 0), ["ratings.csv"])


def test_rows_with_authors_and_years_are_publications():
    result = read('Author,Publication Year,Title,Url,Manual Tags\n"Ng, A.",2001,T,a.org,x y\nNg,,Blog,b.org,\n')
    assert (result["content_type"], result["tags"]) == ([2, 1], [["x y"], []])
    assert result["extra"] == [None, '{"author":"Ng"}']


def test_options_name_columns_and_separators():
    text = "Address,Topics,Who\na.org,a b/c,\n"
    result = read(text, columns={"url": "address", "tags": "Topics", "user": "Who"}, tag_separator="/", user="ann")
    assert (result["url"], result["tags"], result["user_name"]) == (["a.org"], [["a b", "c"]], ["ann"])
    with pytest.raises(InputError, match=r"has no column 'Labels'\. It has: Address, Topics, Who"):
        read(text, columns={"url": "Address", "tags": "Labels"})
    with pytest.raises(InputError, match="knows no field 'colour'"):
        read(text, columns={"colour": "Who"})


def test_tags_with_nothing_but_spaces_between_them():
    result = read("url,tags\na.org,a b\nb.org,c  d\n")
    assert (result["tags"], "split at spaces" in result.notes[0]) == ([["a", "b"], ["c", "d"]], True)


def test_spellings_of_dates():
    spellings = [
        "1706711400",
        "1706711400000",
        "2024-01-31 14:30",
        "2024-01-31T16:30:00+02:00",
        "2024-01-31T16:30+02:00",
    ]
    spellings += [
        "1/31/24 2:30 PM",
        "31.01.2024 14:30",
        "31-Jan-24 14:30",
        "January 31, 2024 2:30 PM",
        "45322,604166667",
    ]
    spellings += ["2024/01/31 14:30:00", "Wed, 31 Jan 2024 15:30:00 +0100", "2024-01-31 14:30:00 UTC"]
    result = read(dated(*spellings, "soon"))
    assert result["posted_at"] == [datetime(2024, 1, 31, 14, 30)] * len(spellings)
    assert "the date soon cannot be read" in result.rejected[0][1]


def test_day_and_month_are_never_guessed():
    assert read(dated("01/02/2024", "13/02/2024"))["posted_at"][0] == datetime(2024, 2, 1)
    assert read(dated("01/02/2024", "02/13/2024"))["posted_at"][0] == datetime(2024, 1, 2)
    assert read(dated("01/02/2024 10:00"), date_format="%d/%m/%Y")["posted_at"] == [datetime(2024, 2, 1, 10)]
    with pytest.raises(InputError, match=r"line 3: the date 01/02/2024 is ambiguous.*--date-format"):
        read(dated("01/01/2024", "01/02/2024"))
    with pytest.raises(InputError, match="Cannot use this --date-format"):
        read(dated("01/02/2024"), date_format="%Q")


def test_too_many_tags_in_one_row_or_in_many():
    many = [f"t{number}" for number in range(501)]
    assert read(f"url,tags\na.org,{'|'.join(many)}\nb.org,x\n").rejected[0][:2] == (
        2,
        "the post has 501 tags, and the limit is 500",
    )
    rows = [*(f"a.org,{tag}" for tag in many), *(f"b.org/{number},x" for number in range(600))]
    assert read("\n".join(["url,tag", *rows])).counts == (1101, 600, 0, 501)


def test_parquet_under_a_name_that_looks_like_a_pattern(tmp_path):
    posts = """select 5 as "user", 'p' as Resource, ['a b', null, 'c'] as tags, 0.5 as "odd.""name",
        timestamptz '2024-01-31 16:30:00+02' as time"""
    duckdb.sql(posts).write_parquet(str(tmp_path / "a[1].parquet"))
    duckdb.sql("select 'other' as tags").write_parquet(str(tmp_path / "a1.parquet"))
    result = read_paths(tmp_path / "a[1].parquet")
    assert (result["user_name"], result["hash"], result["tags"]) == (["5"], ["p"], [["a b", "c"]])
    assert (result["posted_at"], json.loads(result["extra"][0])) == (
        [datetime(2024, 1, 31, 14, 30)],
        {'odd."name': "0.5"},
    )


def test_parquet_types_as_other_tools_write_them(tmp_path):
    path = tmp_path / "posts.parquet"
    duckdb.sql("""select 5::double as "user", 0::double as private, 'a.org' as url, encode('Crème') as title,
        [{'id': 1, 'name': encode('thé')}] as tags, '\\xff'::blob as thumbnail""").write_parquet(str(path))
    result = read_paths(path)
    assert [result[name] for name in ("user_name", "private", "title", "tags")] == [
        ["5"],
        [False],
        ["Crème"],
        [["thé"]],
    ]
    duckdb.sql("select 'a.org' as url, '\\xff'::blob as title").write_parquet(str(path))
    with pytest.raises(InputError, match="as Parquet"):
        read_paths(path)


def test_movielens(shared):
    result = read_paths(shared / "inputs/movielens")
    assert (result.counts, result["title"][0]) == ((3683, 1775, 1908, 0), "Toy Story (1995)")


def test_a_content_id_says_which_rows_are_one_post():
    assert read("content_id,url,tags\n4,a.org,x\n5,a.org,y\n")["content_id"] == [4, 5]
    assert read("user,tag,content_id\n7,x,4\n7,y,4\n7,x,5\n")["tags"] == [["x", "y"], ["x"]]
