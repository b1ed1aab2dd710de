"""Damaged files give loaded rows, rejected rows or a clear error. FUZZ_ROUNDS asks for a longer run."""

import json
import os
import random

import pytest
from loading.read_files import read

from tagrec_db import InputError

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "6"))
RECORDS = 12
_EXPORTED = {
    "tagrec": 1,
    "tags": ["a"],
    "time": "2020-01-01",
    "assignments": [{"tag": "a"}],
    "bookmark": {},
    "extra": {},
}
SAMPLES = {
    "tas": ("", "7\ta\\\tb\t{n}\t1\t2009-01-31 14:30:00\n"),
    "bookmark": ("", "{n}\th\thttp://a.org/{n}\t\\N\tone\\\ntwo\t2009-01-31 14:30:00\n"),
    "html": (
        "<DL><p>\n",
        '<DT><H3>F</H3><DL><DT><A HREF="a.org/{n}" ADD_DATE="1700000000" TAGS="a,b">&#233;</A><DD>x</DL>\n',
    ),
    "bib": (
        '@string{m = "x"}\n',
        '@misc{k{n},\n title = {M{\\"u} $x$ {n}} # m, timestamp = "2020.01.02", keywords = {a, b}}\n',
    ),
    "csv": ("url,title,tags,time,more\n", 'a.org/{n},"A ""b""\nc","[""a"",""b""]",31/01/2024 10:00,x\n'),
    "jsonl": ("", '{"url": "a.org/{n}", "tags": ["a", {"name": "b"}], "time": 1700000000, "more": {"x": 1}}\n'),
    "export": ("", '{"content_id": {n}, "url": "a.org/{n}", ' + json.dumps(_EXPORTED)[1:] + "\n"),
}
PIECES = [
    *"\\\t\n\r\0\"'{}[]<>,;:@#%$&=-é\u2028",
    "\\N",
    "\\ud800",
    "\\u0000",
    "9" * 30,
    "1e999",
    "null",
    "&#0;",
    "</DL>",
    "\\begin{",
]


def damage(record, chance):
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(record) + 1)
        record = record[:start] + chance.choice([*PIECES, "", ""]) + record[start + chance.choice([0, 0, 1, 5]) :]
    return record


@pytest.mark.parametrize("kind", SAMPLES)
def test_damage_costs_only_the_records_beside_it(kind):
    start, template = SAMPLES[kind]
    loads = 0
    for seed in range(ROUNDS):
        chance = random.Random(seed)
        damaged = chance.sample(range(RECORDS), 3)
        records = [template.replace("{n}", str(100 + n)) for n in range(RECORDS)]
        text = start + "".join(damage(one, chance) if n in damaged else one for n, one in enumerate(records))
        try:
            result = read({"tas": "", kind: text} if kind in ("tas", "bookmark") else text)
        except InputError as error:
            assert "\n" not in str(error)
            continue
        loads += 1
        _, loaded, merged, rejected = result.counts
        assert min(loaded, merged) >= 0 and rejected == len(result.rejected), text
        # Damage to a record's end can join it with the next.
        assert loaded >= RECORDS - 2 * len(damaged), text
        assert loaded + merged + rejected >= RECORDS - len(damaged), text
    assert loads > ROUNDS / 2


@pytest.mark.parametrize(
    "text",
    [
        "<DT><A " + 'x="' * 30_000,
        "<DT><A HREF=a>" + "<a " * 30_000 + "<DD>" + " " * 90_000 + "x",
        "<DT><H3>F</H3><DL>" * 5_000 + "<DT><A HREF=a>x</A>",
        "@misc{a, title = " + "{" * 20_000 + "\\x" + "}" * 20_000 + "}",
        "url,title\n" + 'a.org,"' + '""' * 50_000,
        "[" + '{"url":' * 50_000,
        '{"url": "a.org"}\n{"url": "b.org", "x": ' + "[" * 50_000 + "]" * 50_000 + "}",
    ],
    ids=range(7),
)
def test_deep_and_repetitive_input_ends(text):
    try:
        assert read(text).counts[0] >= 1
    except InputError as error:
        assert "input" in str(error)
