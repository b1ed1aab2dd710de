"""The peer, from a set's files to a result file: `python -m benchmarks.peer SET RESULT`.

omikuji with its Parabel defaults, on all cores, on TF-IDF with the user, resource and host as tokens. It reads the
files with tagrec's reader, so that reading costs both sides the same.
"""

import re
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path
from typing import Any

import omikuji
from sklearn.feature_extraction.text import TfidfVectorizer

from tagrec_db import Query
from tagrec_db.loading.test_sets import read_test_set

_WORD = re.compile(r"[^\W_]+")
_HOST = re.compile(r"://([^/]+)")


def main(folder: Path, result: Path) -> None:
    vectorizer = TfidfVectorizer(analyzer=_tokens, sublinear_tf=True)
    with tempfile.TemporaryDirectory(dir=result.parent) as scratch:
        tags = _write_examples(folder / "train", vectorizer, Path(scratch) / "examples")
        model = omikuji.Model.train_on_data(f"{scratch}/examples")
    ids, posts = zip(*read_test_set(folder / "test"), strict=True)
    features = _rows(vectorizer.transform(posts))
    with ThreadPoolExecutor(cpu_count()) as threads, result.open("w", encoding="utf-8") as file:
        for number, labels in zip(ids, threads.map(lambda row: model.predict(row, top_k=5), features), strict=True):
            print(number, " ".join(tags[label] for label, _ in labels), sep="\t", file=file)


def _write_examples(train: Path, vectorizer: TfidfVectorizer, path: Path) -> list[str]:
    """Write omikuji's training file. Answers with the tag of each label."""
    posts = [post for _, post in read_test_set(train) if post.tags]
    features = vectorizer.fit_transform(posts)
    numbers: dict[str, int] = {}
    labels = [sorted({numbers.setdefault(tag.lower(), len(numbers)) for tag in post.tags}) for post in posts]
    with path.open("w") as file:
        print(*features.shape, len(numbers), file=file)
        for own, row in zip(labels, _rows(features), strict=True):
            print(",".join(map(str, own)), " ".join([f"{column}:{value:.5f}" for column, value in row]), file=file)
    return list(numbers)


def _tokens(post: Query) -> list[str]:
    url = post.url if post.type == "bookmark" else None
    words = _WORD.findall(" ".join(filter(None, [url, post.title, post.text, post.author])).lower())
    return [
        *words,
        f"user {post.user}",
        f"resource {post.resource}",
        *(f"host {one}" for one in _HOST.findall(url or "")),
    ]


def _rows(matrix: Any) -> Iterator[list[tuple[int, float]]]:
    matrix.sort_indices()
    for start, stop in zip(matrix.indptr, matrix.indptr[1:], strict=False):
        yield list(zip(matrix.indices[start:stop].tolist(), matrix.data[start:stop].tolist(), strict=True))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
