"""The errors that the library raises on purpose. Each message is one line that names the cause."""


class TagrecError(Exception):
    """The base of every error that a user can act on."""


class InputError(TagrecError):
    """A file or a value cannot be used."""


class DatabaseError(TagrecError):
    """The database is missing, unreadable, too new, or out of memory or disk."""


class DatabaseLockedError(DatabaseError):
    """Another process held the database for longer than we wait."""
