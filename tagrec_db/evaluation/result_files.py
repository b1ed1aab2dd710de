"""The challenge's result file: predicting one for a test set, and scoring one against the truth."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from tagrec_db.errors import InputError
from tagrec_db.evaluation.measures import CHALLENGE_DEPTH, Hits, measure
from tagrec_db.loading.test_sets import read_test_set, read_truth
from tagrec_db.recommending import Options, recommend, resolve_method
from tagrec_db.storage.database import Database
from tagrec_db.whole_files import replacing

TYPE_NAMES = {1: "bookmark", 2: "bibtex"}

_WHITESPACE = re.compile(r"\s")
_TABLE_NAME = re.compile(r"(tas|bookmark|bibtex)(\.|$)")
_LONGEST_LINE_LOOKED_AT = 4096


@dataclass(frozen=True)
class Prediction:
    """What `predict` wrote: a line for each post, of which some may have no tags."""

    posts: int
    posts_without_tags: int
    tags: int


@dataclass(frozen=True)
class Score:
    """A result file's measures, for all posts and for each type. `unknown_ids` are in the file but not the truth."""

    measures: dict[str, float]
    by_type: dict[str, dict[str, float]]
    posts_without_line: int
    unknown_ids: list[str]

    def as_dict(self) -> dict[str, Any]:
        counts = {"posts_without_line": self.posts_without_line, "unknown_ids": len(self.unknown_ids)}
        return {**self.measures, **counts, "by_type": self.by_type}


def predict(database: Database, test: Path, output: Path, options: Options) -> Prediction:
    """Write a line for each post of the test set. An earlier file stays until the new one is complete."""
    _refuse_to_destroy(output, database.path, test)
    with database.reading():
        resolve_method(database, options.method, options.parameters)
    with replacing(output) as stream:
        posts = read_test_set(test)
        lists = recommend(database, [query for _, query in posts], options)
        for (content_id, _), suggestions in zip(posts, lists, strict=True):
            stream.write(f"{content_id}\t{' '.join([_WHITESPACE.sub('_', one.tag) for one in suggestions])}\n")
    return Prediction(len(posts), lists.count([]), sum(map(len, lists)))


def score(truth: Path | str, result: Path | str) -> Score:
    """Score a result file against a `tas` table of the true tags. A post with no line scores 0."""
    posts = {str(content_id): post for content_id, post in read_truth(Path(truth)).items()}
    if not posts:
        raise InputError(f"{truth} holds no posts.")
    lines = _read_result(Path(result))
    if posts.keys().isdisjoint(lines):
        raise InputError(
            f"No id in {result} is in {truth}. Each line must be a content_id, a tab, and tags separated by spaces."
        )
    hits = Hits.of([lines.get(content_id, []) for content_id in posts], [tags for _, tags in posts.values()])
    types = np.array([TYPE_NAMES.get(content_type, "") for content_type, _ in posts.values()])
    return Score(
        measures=measure(hits),
        by_type={name: measure(hits[types == name]) for name in TYPE_NAMES.values() if name in types},
        posts_without_line=len(posts.keys() - lines.keys()),
        unknown_ids=[content_id for content_id in lines if content_id not in posts],
    )


def _refuse_to_destroy(output: Path, database: Path, test: Path) -> None:
    """An earlier result may be replaced, but not the data that a slip of the hand would name."""
    target = output.expanduser().resolve()
    if not target.is_file():
        return
    if target in (database, test.resolve()) or (test.resolve() in target.parents and _TABLE_NAME.match(target.name)):
        raise InputError(f"{output} is one of the inputs. Name another file to write.")
    with target.open("rb") as stream:
        first_line = stream.readline(_LONGEST_LINE_LOOKED_AT)
    if first_line.count(b"\t") > 1 or b"\0" in first_line:
        raise InputError(f"{output} exists and is not a result file. Name another file to write.")


def _read_result(path: Path) -> dict[str, list[str]]:
    """Each id's first five tags. Of two lines with one id, the later counts."""
    try:
        with path.open(encoding="utf-8") as stream:
            fields = (line.removesuffix("\n").partition("\t") for line in stream if line.strip())
            return {content_id: tags.split()[:CHALLENGE_DEPTH] for content_id, _, tags in fields}
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text, as a result file must be.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
