from datetime import datetime

from loading.read_files import read, read_paths

START = "<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<TITLE>Bookmarks</TITLE>\n<DL><p>\n"


def test_tags_dates_and_privacy():
    result = read(
        START + '<DT><A HREF="http://a.org" TAGS=" python, ,machine learning" PRIVATE="1" TOREAD="1" ICON="x">A</A>\n'
        '<DT><A HREF="http://b.org" ADD_DATE="1700000000" PRIVATE="0" TAGS="for:someone">B</A>\n'
        "<dt><a href='http://c.org' add_date=1700000000000>C</a>"
        '<DT><A HREF="http://d.org" ADD_DATE="1700000000000000">D</A><DT><A HREF="e.org" ADD_DATE="0"></A>'
    )
    assert result["tags"] == [["python", "machine learning"], ["for:someone"], [], [], []]
    assert result["posted_at"] == [None, *[datetime(2023, 11, 14, 22, 13, 20)] * 3, None]
    assert result["private"] == [True, False, False, False, False]
    assert result["extra"][:2] == ['{"toread":"1"}', None]


def test_folders_are_tags_but_the_browsers_own_are_not():
    result = read(
        START + '<DT><H3 PERSONAL_TOOLBAR_FOLDER="true">Leiste</H3>\n<DL><p>\n'
        "<DT><H3>Code &amp; data</H3>\n<DD>About the folder\n<DL><p><DT><H3>Empty</H3><DL><p></DL><p>\n"
        '<DT><H3>Favorites</H3><DL><p><DT><A HREF="http://a.org" ADD_DATE="200">A</A>\n<DD>Note\n</DL><p>\n'
        '<DT><A HREF="http://b.org">B</A><DT><A HREF="http://t.org" TAGS="own">T</A></DL><p>\n'
        '<DT><A HREF="http://c.org">C</A>\n</DL><p>\n'
        '<DT><H3>Other bookmarks</H3><DL><DT><H3>Read</H3><DL><DT><A HREF="http://a.org" ADD_DATE="100">Again</A></DL>'
    )
    assert result["tags"] == [["Code & data", "Favorites", "Read"], ["Code & data"], ["own"], []]
    assert (result["title"][0], result["posted_at"][0]) == ("A", datetime(1970, 1, 1, 0, 1, 40))
    assert result.counts == (5, 4, 1, 0)


def test_a_note_with_markup_is_one_note():
    result = read(
        START + '<DT><A HREF="http://a.org">A</A>\n<DD>First<br>second <b>bold</b>\n'
        '<a href="http://inside.org">a link</a> &lt;b&gt; 1 < 2\n<DT><A HREF="http://b.org">B</A>\n<DD>Last\n</DL><p>\n'
    )
    assert result["text"] == ["First\nsecond bold\na link <b> 1 < 2", "Last"]


def test_unescaped_text_swallows_nothing():
    titles = ["The <script> element", "<!-- comment", "XSLT <xsl:for-each>", "<title> &notation; AT&T"]
    items = (f'<DT><A HREF="http://a.org/{n}?a=1&region=2&amp;b=>">{title}</A>\n' for n, title in enumerate(titles))
    result = read(START + "".join(items))
    assert result["title"] == titles
    assert result["url"][0] == "http://a.org/0?a=1&region=2&b=>"


def test_odd_addresses_load_and_broken_items_are_rejected():
    urls = ["javascript:alert('<b>')", "place:sort=8", "file:///tmp/a", "/relative"]
    result = read(START + "".join(f'<DT><A HREF="{url}">x</A>\n' for url in urls) + "<DT><A>none</A>\n<DT><A HREF=")
    assert result["url"] == urls
    assert [row[:2] for row in result.rejected] == [
        (8, "the bookmark has no HREF"),
        (9, "its opening tag is never closed"),
    ]


def test_the_delicious_export(shared):
    assert read_paths(shared / "inputs/delicious-export.html").counts == (5473, 5462, 11, 0)
