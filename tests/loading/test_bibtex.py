from datetime import datetime

import pytest
from loading.read_files import read, read_paths

from tagrec_db import InputError
from tagrec_db.readers.latex import to_address, to_text


def with_keywords(*values):
    return "\n".join(f"@misc{{k{n}, title = {{T{n}}}, keywords = {{{value}}}}}" for n, value in enumerate(values))


@pytest.mark.parametrize(
    ("values", "tags"),
    [
        (["machine learning, ai", "deep learning", ""], [["machine learning", "ai"], ["deep learning"], []]),
        (["Learning, Machine; ai", "a,b", "{x, y}, z"], [["Learning, Machine", "ai"], ["a", "b"], ["x, y", "z"]]),
        (["semantic web\n 2007", r"c\# web\_2"], [["semantic", "web", "2007"], ["c#", "web_2"]]),
    ],
)
def test_keywords_are_split_as_the_file_writes_them(values, tags):
    assert read(with_keywords(*values))["tags"] == tags


def test_tags_in_other_fields():
    text = "@misc{a, Keyword = {k}, tags = {t}, mendeley-tags = {m n}, groups = {To read, g}, topic = {x y}}"
    assert read(text)["tags"] == [["k", "t", "m n", "To read", "g"]]
    assert read(text, columns={"tags": "Topic"}, tag_separator="none")["tags"] == [["x y"]]
    with pytest.raises(InputError, match="has a field 'nope'"):
        read(text, columns={"tags": "nope"})


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"M{\"u}ller and Lavra\v{c} and D.~E. Knuth", "Müller and Lavrač and D. E. Knuth"),
        ("{BibTeX}\n  costs $5, 1--2", "BibTeX costs $5, 1--2"),
        (r"\emph{Up} 50% & 20\% for $5, 1--2 #1", "Up 50% & 20% for $5, 1--2 #1"),
        (r"\LaTeX{} $\alpha$ at \url{http://a.org/~b%20c}", "LaTeX α at http://a.org/~b%20c"),
        (r"\texttt{ls} \href{http://a.org}{here}", "ls here"),
    ],
)
def test_latex(latex, text):
    assert to_text(latex) == text


def test_an_address_is_not_decoded():
    assert to_address(r"\url{http://a.org/\~{}b\_c--d?x=50%25{\&}y=~}") == "http://a.org/~b_c--d?x=50%25&y=~"


def test_macros_repeats_and_biblatex():
    result = read(
        '% Encoding: UTF-8\n@string{ML = "Machine {L}earning"}\n@preamble{"x"}\n@comment{jabref-meta: x}\n'
        '@Article{a, journaltitle = "J. " # ml, month = jan, date = {2019-05-01}, abstract = {50% more},\n'
        "  % a remark\n  title = {First}, title = {Second}, timestamp = {2020.02.03}, doi = {10/x}}\n"
        "@book(a, title = {Same})\n@book{a, title = {Same}}"
    )
    first = next(row for row in result.bibtex if row["entrytype"] == "article")
    assert [first[column] for column in ("journal", "month", "year", "title", "bibtexAbstract", "misc")] == [
        *("J. Machine Learning", "January", "2019", "First", "50% more"),
        "date = {2019-05-01}, timestamp = {2020.02.03}, doi = {10/x}",
    ]
    assert (result["original_id"], result.counts) == (["a", "a", "a"], (3, 3, 0, 0))
    assert result["posted_at"] == [datetime(2020, 2, 3), None, None]


@pytest.mark.parametrize(
    "broken",
    [
        "@misc{x, title = {never closed, year = 2001",
        "@misc{x, title = {A}\n year = {2001}}",
        "@misc{x, title = {A}},\n year = {2001}}",
        "@misc x, title = {A}}",
        "@misc{title = {no key}}",
    ],
)
def test_one_broken_entry_is_rejected_with_its_line(broken):
    result = read("@misc{a, note = {line\\\\\nbreak}}\n" + broken + "\n@misc{b, title = {B}}")
    assert (result["original_id"], [line for line, *_ in result.rejected]) == (["a", "b"], [3])


def test_macros_cannot_multiply_a_file():
    macros = "".join(f"@string{{m{n + 1} = m{n} # m{n}}}\n" for n in range(22))
    result = read(f"@string{{m0 = {{x}}}}\n{macros}" + with_keywords(*"abc"))
    assert result.rejected[0][:2] == (21, "a field is longer than the limit of 1,000,000 bytes")


def test_one_work_spelled_differently_is_one_resource():
    result = read(
        '@misc{a, title = {The {S}emantic Web.}, author = {M{\\"u}ller, Jan and Ng, A.}, year = 2001}\n'
        "@book{b, title = {The semantic web}, author = {J. Mueller and others}, date = {2001-05}}\n"
        "@misc{c, title = {The semantic web}, author = {J. Miller}, year = 2001}\n@misc{d, year = 2001}"
    )
    same, also, other, untitled = result["hash"]
    assert same == also != other
    assert untitled is None


def test_the_bibsonomy_export(shared):
    result = read_paths(shared / "inputs/bibsonomy-export.bib")
    assert result.counts == (300, 300, 0, 0)
    assert result["tags"][0] == ["2007", "desktop", "nepomuk", "semantic", "social"]
