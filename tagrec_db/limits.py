"""Limits on input, set above real use. Past them, input is refused."""

MAX_FIELD_BYTES = 1_000_000
MAX_TAG_LENGTH = 1_000
MAX_TAGS_PER_POST = 500
MAX_UNPACKED_BYTES = 20 * 2**30
