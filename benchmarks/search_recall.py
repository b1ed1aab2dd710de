"""The recall that proposals add to a search: `python -m benchmarks.search_recall SET...`, each a folder with train/.

A random tenth of the training posts, at most 1,000, lose all their tags but one, or their only one. The models are
fitted on what is left, and tags are proposed. Searches are then judged on those posts, against the tags they had.
"""

import random
import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import tagrec_db
from tagrec_db import Collection

_SHARE = 0.1
_MOST_POSTS = 1000
_SEARCHES = 500
_MIN_SCORES = (0.5, 0.2, 0.0)

_ASSIGNMENTS = "select content_id, tag_key from assignments inner join tag_index using (tag_id) order by all"
_HIDE = """
delete from tas
where (content_id, tag_key(tag)) in (select unnest($content_ids::bigint[]), unnest($tag_keys::varchar[]))
"""


def hide_tags(collection: Collection, draw: random.Random) -> dict[int, list[str]]:
    """Thin out some posts, and answer with the tags that they had."""
    tags = defaultdict(list)
    for row in collection.sql(_ASSIGNMENTS):
        tags[row["content_id"]].append(row["tag_key"])
    thinned = draw.sample(list(tags), min(round(_SHARE * len(tags)), _MOST_POSTS))
    hidden = [(post, tag) for post in thinned for tag in draw.sample(tags[post], max(len(tags[post]) - 1, 1))]
    content_ids, tag_keys = zip(*hidden, strict=True)
    collection.sql(_HIDE, {"content_ids": content_ids, "tag_keys": tag_keys}, write=True)
    return {post: tags[post] for post in thinned}


def measure(collection: Collection, truth: dict[int, list[str]], draw: random.Random) -> list[str]:
    """Mean recall by own tags, then recall and precision at each lowest score. Common tags are searched more often."""
    searches = Counter(draw.choices([tag for tags in truth.values() for tag in tags], k=_SEARCHES))
    recalls: dict[float | None, list[float]] = defaultdict(list)
    precisions: dict[float | None, list[float]] = defaultdict(list)
    for tag, times in searches.items():
        wanted = {post for post, tags in truth.items() if tag in tags}
        hits = [hit for hit in collection.search(tag) if hit.content_id in truth]
        for least in (None, *_MIN_SCORES):
            found = {hit.content_id for hit in hits if hit.score is None or (least is not None and hit.score >= least)}
            recalls[least] += [len(found & wanted) / len(wanted)] * times
            if found:
                precisions[least] += [len(found & wanted) / len(found)] * times
    enriched = [f"{fmean(recalls[least]):.2f} / {fmean(precisions[least]):.2f}" for least in _MIN_SCORES]
    return [f"{fmean(recalls[None]):.2f}", *enriched]


def main(folders: list[Path]) -> None:
    headings = ["set", "posts", "own tags", *(f"from {least:g}" if least else "all proposals" for least in _MIN_SCORES)]
    print(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    for folder in folders:
        draw = random.Random(0)
        with TemporaryDirectory() as scratch, tagrec_db.open(Path(scratch) / "search.duckdb") as collection:
            collection.load(folder / "train")
            truth = hide_tags(collection, draw)
            collection.propose()
            print(f"| `{folder.name}` | {len(truth):,} | {' | '.join(measure(collection, truth, draw))} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main([Path(argument) for argument in sys.argv[1:]])
