"""Posts over time, as a block of a page."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from tagrec_db.pages.content import Bars, Block, Plot, Row, Series

_MOST_MONTHS = 30 * 12
_MOST_BARS = 6
# A calendar axis needs room on both sides of its dates.
_CALENDAR_YEARS = range(100, 9900)


def activity_block(activity: Sequence[Row], source: str) -> Block:
    """From rows with a `month` and its `posts`: a line by month, by year for a long span, or bars for a short one."""
    posts = {_month_number(row["month"]): row["posts"] for row in activity if row["month"]}
    undated = sum(row["posts"] for row in activity if not row["month"])
    if not posts:
        return "No post has a date, so there is no trend to show."
    note = f"{f'Leaves out {undated:,} with no date. ' if undated else ''}Source: {source}."
    months = range(min(posts), max(posts) + 1)
    counts = [posts.get(month, 0) for month in months]
    if len(months) <= _MOST_BARS:
        labels = [f"{month // 12}-{month % 12 + 1:02}" for month in months]
        return Bars("Posts by month", labels, {"posts": counts}, ",", note, wide=True)
    if len(months) <= _MOST_MONTHS and months[0] // 12 in _CALENDAR_YEARS:
        days = [date(month // 12, month % 12 + 1, 1) for month in months]
        return Plot("Posts by month", [Series("posts", days, counts, "area")], note=note, wide=True)
    by_year: Counter[int] = Counter()
    for month, count in zip(months, counts, strict=True):
        by_year[month // 12] += count
    return Plot("Posts by year", [Series("posts", list(by_year), list(by_year.values()), "area")], note=note, wide=True)


def _month_number(month: str) -> int:
    year, _, number = month.rpartition("-")
    return int(year) * 12 + int(number) - 1
