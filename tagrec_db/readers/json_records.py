"""JSON and JSON Lines: each object is a row, and its keys are the columns."""

import json
import re
from typing import Any

from tagrec_db.errors import InputError
from tagrec_db.readers.columns import Columns
from tagrec_db.readers.files import InputFile
from tagrec_db.readers.staging import Staging, blocks_of_lines, number_lines

_DOCUMENT = re.compile(r'\s*(?:\[\s*(?:[{\]]|$)|\{\s*["}])')


def is_json(head: str) -> bool:
    return _DOCUMENT.match(head) is not None or is_json_lines(head)


def is_json_lines(head: str) -> bool:
    """Broken lines do not hide the format, as long as they are not the most."""
    lines = [line.strip() for line in head.split("\n") if line.strip()]
    objects = sum(line.startswith('{"') or (line.startswith("{") and line.endswith("}")) for line in lines)
    return len(lines) > 1 and lines[0] != "{" and not lines[0].startswith("[") and 2 * objects >= len(lines)


def stage_records(staging: Staging, file: InputFile, *, in_lines: bool) -> list[str]:
    """Fill `file_records`, and return the keys that its objects have."""
    session = staging.session
    session.run("reading/start_records")
    with file.open_text(staging.options.encoding, newline=None) as stream:
        line = 1
        blocks = (block[:-1].split("\n") for block in blocks_of_lines(file, stream))
        for records in blocks if in_lines else [_document_records(file, stream.read())]:
            lines, line = number_lines(records, line, None)
            if records:
                with staging.lending_lines(lines, records):
                    session.run("reading/add_json_records")
    return [key for (key,) in session.rows("reading/json_keys")]


def stage_cells(staging: Staging, columns: Columns) -> None:
    """Fill `table_cells` from `file_records`."""
    mapped = [columns.names[place] for place in columns.places.values()]
    staging.session.run(
        "reading/json_cells",
        pointers=["/" + name.replace("~", "~0").replace("/", "~1") for name in columns.names],
        without_mapped=json.dumps(dict.fromkeys(mapped)),
    )


def _document_records(file: InputFile, text: str) -> list[str]:
    try:
        return [json.dumps(record) for record in _records_in(json.loads(text, strict=False))]
    except json.JSONDecodeError as error:
        raise InputError(f"{file.name} is not valid JSON: {error.msg} at line {error.lineno}.") from None
    except (RecursionError, ValueError):
        raise InputError(f"{file.name} nests too deeply, or has a number too long to read.") from None


def _records_in(document: Any) -> list[Any]:
    """An array's items, an object that is a post, or the longest array of objects in one that is not."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    arrays = [value for value in document.values() if isinstance(value, list) and value and isinstance(value[0], dict)]
    is_post = Columns.match(list(document), {}).has("url", "resource", "id")
    return [document] if is_post else max(arrays, key=len, default=[document])
