import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pytest
from loading.read_files import read

from tagrec_db import InputError
from tagrec_db.readers import files, staging

TAS = b"7\tpython\t1\t1\t2009-01-31 14:30:00\n"
TABLE = "url,title,tags\nhttp://a.org,Café,x\n"


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(name, content):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


@pytest.mark.parametrize(
    "folder",
    [
        {"tas.gz": gzip.compress(TAS)},
        {"tas.bz2": bz2.compress(TAS)},
        {"deep/tas.xz": lzma.compress(TAS), ".git/tas": b"junk"},
        {"dump.tgz": tarred("./2009-01-01/tas", TAS)},
        {"dump[1].zip": zipped({"../tas.gz": gzip.compress(TAS), "__MACOSX/._tas": b"junk"})},
    ],
)
def test_compression_and_archives(folder):
    assert read(folder)["tags"] == [["python"]]


def test_pocket_comes_as_several_files_in_a_zip():
    header = "title,url,time_added,tags,status\n"
    parts = {
        "part_0.csv": header + "A,http://a.org,1700000000,a|b c,unread\n",
        "part_1.csv": header + "B,b.org,1,d e,\n",
    }
    assert read(zipped(parts))["tags"] == [["a", "b c"], ["d e"]]


def test_a_bomb_is_refused_however_it_is_wrapped(monkeypatch):
    monkeypatch.setattr(files, "ALWAYS_UNPACKED_BYTES", 2**20)
    zeros = bytes(2**22)
    padded = zipped({"noise": lzma.compress(bytes(range(256))) * 9, "tas": zeros})
    for bomb in gzip.compress(zeros), zipped({"a.zip": zipped({str(n): zeros[: 2**19] for n in range(9)})}), padded:
        with pytest.raises(InputError, match="unpacks past the limit of 200 times"):
            read(bomb)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gzip.compress(TAS)[:-9], "Cannot read .*input"),
        (zipped({"tas": TAS})[:-9], "Cannot read .*input"),
        (gzip.compress(gzip.compress(zipped({"a": zipped({"b": tarred("tas", TAS)})}))), "nests archives deeper"),
        (b"PAR1 and no more", "Cannot read .*input as Parquet"),
        ("", "input is empty"),
        ("Dear diary", "Found no posts in .*input, which starts with 'Dear diary'"),
        ({"notes.txt": "Dear diary"}, "Found no posts in"),
        ({}, "Found no files"),
        (TABLE.encode("cp1252"), "input is not utf-8 text. Name its encoding with --encoding"),
        (TABLE.encode("utf-16"), "input is not utf-8 text. Name its encoding with --encoding"),
    ],
)
def test_what_cannot_be_read_is_named(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_named_encoding(encoding):
    assert read(TABLE.encode(encoding), encoding=encoding)["title"] == ["Café"]


@pytest.mark.parametrize(
    "template",
    [
        "url,title\nb.org,B\na.org,{}\n",
        '{{"url": "b.org"}}\n{{"url": "a.org", "title": "{}"}}\n',
        '<DT><A HREF="b.org">B</A>\n<DT><A HREF="a.org">{}</A>',
        "@misc{{b, title = {{B}}}}\n@misc{{a, title = {{{}}}}}",
    ],
)
def test_a_field_past_the_limit_is_rejected(template):
    result = read(template.format("x" * 1_000_001))
    assert result.counts == (2, 1, 0, 1)
    assert "1,000,000" in result.rejected[0][1]
    assert len(result.rejected[0][2]) == 100_000


def test_a_record_past_its_limits(monkeypatch):
    monkeypatch.setattr(staging, "MAX_RECORD_CHARACTERS", 50)
    text = TABLE + "b.org," + "x" * 200 + ",y\n"
    assert read(text).rejected[0][:2] == (3, "it is longer than the limit of 50 characters")
    monkeypatch.setattr(staging, "MAX_HELD_CHARACTERS", 100)
    monkeypatch.setattr(staging, "_BLOCK_CHARACTERS", 10)
    with pytest.raises(InputError, match="has a record longer than the limit"):
        read(text)


def test_other_files_in_a_folder_are_not_taken_for_posts():
    others = {
        "backup.json": '{"title": "", "children": [{"title": "menu", "tags": "x", "children": []}]}',
        "notes.md": "Title\n=====\nSome words\n",
        "package.json": '{"name": "tool", "description": "A tool"}',
    }
    result = read(others | {"links.jsonl": '[\n{"url": "a.org", "tags": "x"}\n]'})
    assert (result["url"], result.skipped) == (["a.org"], list(others))
