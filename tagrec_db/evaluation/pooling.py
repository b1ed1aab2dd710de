"""Blind pooling: people judge the methods' merged and shuffled suggestions, and each method is scored from that."""

import csv
import hashlib
import json
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

from tagrec_db.errors import InputError
from tagrec_db.evaluation.comparing import Trial, by_group
from tagrec_db.evaluation.measures import Hits, measure
from tagrec_db.evaluation.results import BREAKDOWNS
from tagrec_db.methods.batch import tag_keys
from tagrec_db.spreadsheets import defuse
from tagrec_db.storage.database import Database
from tagrec_db.whole_files import replacing

MEASURES = ["posts", "mrr", "success_at_1", "success_at_5", "p_at_5"]

_COLUMNS = ["item", "post", "title", "url", "resource", "text", "given_tags", "tag", "good"]
_LONGEST_TEXT = 500
# The 2008 paper's scale is very good, good, not good and don't know, of which the first two count as good.
_GOOD = {"yes", "y", "1", "true", "x", "good", "very good"}
_NOT_GOOD = {"no", "n", "0", "false", "not good", "?", "don't know"}


@dataclass(frozen=True)
class Pool:
    """What was written: the sheet for the judges, and the key that they must not see."""

    sheet: Path
    key: Path
    methods: list[str]
    posts: int
    suggestions: int


@dataclass(frozen=True)
class PoolScore:
    """One row for each method and class, with `all` for all posts. Posts not wholly judged are left out."""

    rows: list[dict[str, Any]]
    posts: int
    unjudged_posts: int


def key_beside(sheet: Path) -> Path:
    return sheet.parent / f"{sheet.stem}.key.json"


def check_unwritten(sheet: Path) -> None:
    """Judgements are people's work, and are useless without their key, so neither file is ever replaced."""
    if not sheet.parent.is_dir():
        raise InputError(f"Cannot write {sheet}: name a file in a folder that exists.")
    for path in (sheet, key_beside(sheet)):
        if path.exists():
            raise InputError(f"{path} exists, and may belong to judgements. Choose another name.")


def write_pool(database: Database, trial: Trial, sheet: Path, seed: int) -> Pool:
    with database.reading() as session:
        identities = tag_keys(session, [one.tag for lists in trial.lists for tags in lists for one in tags])
    labels, shuffler = [contender.label for contender in trial.contenders], random.Random(seed)
    rows, key_posts = [], []
    for number, post in enumerate(trial.split.posts):
        query, spellings, lists = post.query, {}, {}
        for label, suggestions in zip(labels, trial.lists, strict=True):
            # The item names the post and the tag, so a sheet can be sorted, and its tags mangled by a spreadsheet.
            items = {_item(post.content_id, identities[one.tag]): one.tag for one in suggestions[number]}
            spellings.update(items)
            lists[label] = list(items)
        about = [query.title, query.url, None if query.url else query.resource, (query.text or "")[:_LONGEST_TEXT]]
        cells = [defuse(cell or "") for cell in (*about, ", ".join(query.tags))]
        shuffled = shuffler.sample(sorted(spellings), len(spellings))
        rows += [[item, post.content_id, *cells, defuse(spellings[item]), ""] for item in shuffled]
        key_posts.append({"post": post.content_id, "class": trial.groups["class"][number], "lists": lists})
    check_unwritten(sheet)
    with replacing(sheet) as stream, replacing(key_beside(sheet)) as key:
        # Without the byte order mark, Excel misreads UTF-8.
        stream.write("\ufeff")
        csv.writer(stream).writerows([_COLUMNS, *rows])
        json.dump({"methods": labels, "posts": key_posts}, key)
    return Pool(sheet, key_beside(sheet), labels, len(key_posts), len(rows))


def score_pool(sheet: Path | str, key: Path | str | None = None) -> PoolScore:
    """Each method's MRR, success at 1 and 5 and precision at 5, overall and by class, from a judged sheet."""
    sheet = Path(sheet)
    verdicts = _read_verdicts(sheet)
    labels, posts = _read_key(Path(key) if key else key_beside(sheet))
    items = [{item for one in lists for item in one} for _, lists in posts]
    if strangers := verdicts.keys() - set().union(*items):
        raise InputError(f"{sheet} has items that its key lacks, such as {min(strangers)!r}. Name its own with --key.")
    judged = [number for number, of_post in enumerate(items) if of_post <= verdicts.keys()]
    if not any(items[number] for number in judged):
        raise InputError(f"No post in {sheet} is wholly judged. Write yes or no in the column 'good' of every row.")
    good = [[item for item in items[number] if verdicts[item]] for number in judged]
    classes = [posts[number][0] for number in judged]
    rows = []
    for method, label in enumerate(labels):
        hits = Hits.of([posts[number][1][method] for number in judged], good, key=str)
        for name, measures in ({"all": measure(hits)} | by_group(hits, classes, BREAKDOWNS["class"])).items():
            rows.append({"method": label, "class": name} | {column: measures[column] for column in MEASURES})
    return PoolScore(rows, len(judged), len(posts) - len(judged))


def _item(content_id: int, tag_key: str) -> str:
    return "t" + hashlib.sha256(f"{content_id} {tag_key}".encode()).hexdigest()[:12]


def _read_key(path: Path) -> tuple[list[str], list[tuple[str | None, list[list[str]]]]]:
    """The methods, and for each post its class and each method's items."""
    try:
        key = json.loads(path.read_bytes())
        labels = key["methods"]
        return labels, [(post["class"], [[*map(str, post["lists"][one])] for one in labels]) for post in key["posts"]]
    except FileNotFoundError:
        raise InputError(f"There is no key at {path}. Name the one written with the sheet, with --key.") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"{path} is not the key of a pool.") from None


def _read_verdicts(sheet: Path) -> dict[str, bool]:
    verdicts: dict[str, bool] = {}
    # Items and verdicts are ASCII, so it does not matter how a spreadsheet encoded the other columns.
    with sheet.open(encoding="utf-8-sig", errors="replace", newline="") as stream:
        for line, item, written in _judged_rows(stream, sheet):
            verdict = " ".join(written.lower().replace("’", "'").split())
            if verdict not in _GOOD | _NOT_GOOD:
                raise InputError(f"{sheet}, line {line}: cannot read the judgement {written[:40]!r}. Write yes or no.")
            if verdicts.setdefault(item, verdict in _GOOD) != (verdict in _GOOD):
                raise InputError(f"{sheet}, line {line}: {item} is judged both good and not good.")
    return verdicts


def _judged_rows(stream: TextIO, sheet: Path) -> list[tuple[int, str, str]]:
    """The line, item and judgement of each row that has both. The header says how the cells are separated."""
    for header_line, header in enumerate(stream, 1):
        for delimiter in ",;\t":
            names = [name.strip(' "\r\n').lower() for name in header.split(delimiter)]
            if "item" in names and "good" in names:
                reader = csv.DictReader(stream, names, restval="", delimiter=delimiter)
                try:
                    rows = [(header_line + reader.line_num, row["item"].strip(), row["good"]) for row in reader]
                except csv.Error as error:
                    raise InputError(f"{sheet}, line {header_line + reader.line_num}: {error}.") from None
                return [(line, item.lower(), written) for line, item, written in rows if item and written.strip()]
    raise InputError(f"{sheet} has no header with the columns 'item' and 'good'. Save it as CSV in UTF-8.")
