"""Says which column of a table holds which field of a post."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

# For each field, the names it goes by, best first, in lower case and without separators.
USUAL_NAMES = {
    "user": "user userid username owner",
    "url": "url href link uri",
    "resource": "resource resourceid movieid itemid item photoid photo artistid sourcefile filepath path filename file",
    "title": "title name objectname headline description",
    "text": "text abstract abstractnote note notes extended description excerpt summary captionabstract comment",
    "tags": "tags keywords manualtags labels tagnames tag keyword label subject",
    "time": "time postedat timestamp timeadded dateadded adddate added created createdat saved savedat "
    "datetimeoriginal createdate datetaken datetime date",
    "private": "private isprivate",
    "shared": "shared public",
    "author": "author authors",
    "year": "year publicationyear",
    "type": "type",
    "id": "contentid",
}
_ONE_TAG_A_ROW = {"tag", "keyword", "label"}
# Columns that give a tool away, and what it writes between tags.
_KNOWN_TOOLS = [
    ({"timeadded", "status"}, "|"),  # Pocket
    ({"excerpt", "cover"}, ","),  # Raindrop
    ({"sourcefile"}, ","),  # exiftool
    ({"manualtags"}, ";"),  # Zotero
    ({"contentid", "private"}, ","),  # tagrec export
]


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower())


@dataclass(frozen=True)
class Columns:
    """A table's column names, and the place among them of each field that it has."""

    names: Sequence[str]
    places: Mapping[str, int]

    @classmethod
    def match(cls, names: Sequence[str], chosen: Mapping[str, str]) -> "Columns":
        """A chosen name beats the usual ones, and choosing an empty name leaves the field without a column."""
        # exiftool puts a group before each name, as in IPTC:Keywords.
        plain = [plain_name(name.rpartition(":")[2] or name) for name in names]
        exact = [name.strip().lower() for name in names]
        places = {field: exact.index(name.lower()) for field, name in chosen.items() if name and name.lower() in exact}
        for field, usual in USUAL_NAMES.items():
            found = (plain.index(name) for name in usual.split() if name in plain)
            free = [place for place in found if place not in places.values()]
            if free and field not in places and chosen.get(field) != "":
                places[field] = free[0]
        return cls(names, places)

    def name(self, field: str) -> str | None:
        return plain_name(self.names[self.places[field]]) if field in self.places else None

    def has(self, *fields: str) -> bool:
        """Whether it has any of these."""
        return any(field in self.places for field in fields)

    @property
    def hold_posts(self) -> bool:
        """Ratings, lists of tag names and a browser's tree of folders have columns too, but no posts."""
        plain = set(map(plain_name, self.names))
        return self.has("url") or (self.has("title", "tags") and not plain & {"tagid", "children"})

    @property
    def are_pinboard(self) -> bool:
        return self.name("url") == "href" and self.name("title") == "description"

    @property
    def separator(self) -> str | None:
        """What stands between tags, if the names tell: empty for one tag a row."""
        if self.name("tags") in _ONE_TAG_A_ROW:
            return ""
        plain = set(map(plain_name, self.names))
        return " " if self.are_pinboard else next((mark for signs, mark in _KNOWN_TOOLS if signs <= plain), None)
