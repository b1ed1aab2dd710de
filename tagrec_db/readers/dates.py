"""The spellings of dates besides numbers and ISO 8601, as strptime patterns."""

_TIMES = ["", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p", ", %H:%M", ", %H:%M:%S", ", %I:%M %p"]


def with_times(*dates: str) -> list[str]:
    # A year of two digits is tried first, as %Y would take 24 for the year 24.
    return [date + time for date in sorted(dates, key=lambda date: "%y" not in date) for time in _TIMES]


def _with_either_year(*starts: str) -> list[str]:
    return with_times(*(start + year for start in starts for year in ("%y", "%Y")))


DAY_FIRST = _with_either_year("%d/%m/", "%d-%m-")
MONTH_FIRST = _with_either_year("%m/%d/", "%m-%d-")
UNAMBIGUOUS = [
    *_with_either_year("%d.%m.", "%d-%b-", "%d %b ", "%d %B ", "%b %d, ", "%B %d, ", "%b %d ", "%B %d "),
    *with_times("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y:%m:%d", "%A, %B %d, %Y", "%A, %d %B %Y"),
    "%Y:%m:%d %H:%M:%S%z",
    "%a, %d %b %Y %H:%M:%S %z",
    "%a, %d %b %Y %H:%M:%S GMT",
    "%a %b %d %H:%M:%S %Y",
    "%Y-%m",
]
