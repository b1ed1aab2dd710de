"""Writes a small database of the current format, for later releases to open. Run it once for each new format."""

import lzma
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import tagrec_db
from tagrec_db.sample import SAMPLE
from tagrec_db.storage.schema import FORMAT_VERSION

USER_SQL = """
create table my_notes as select 'python' as tag, 'Keep this' as note;
create view my_unread as select title from posts where list_contains(tags, 'toread');
insert into stop_words values ('example');
insert into tuned_settings values ('vote', 'm', '3');
-- The folder that it was made in means nothing elsewhere.
update post_records set source = 'demo-sample';
update rejected_rows set source = 'demo-sample', file = 'tas';
"""


def main():
    with TemporaryDirectory() as folder, tagrec_db.open(Path(folder) / "kept.duckdb") as collection:
        dump = Path(shutil.copytree(SAMPLE, Path(folder) / SAMPLE.name))
        with (dump / "tas").open("a") as tas:
            tas.write("a broken row\n")
        collection.load(dump)
        collection.add(user="user1", title="A secret plan", tags=["secret"], private=True)
        collection.merge("dataviz", into="visualization")
        collection.never_suggest("toread")
        collection.sql(USER_SQL, write=True)
        collection.recommend(title="Python", method="hybrid-em")
        collection.propose()
        collection.close()
        kept = Path(__file__).with_name(f"format_{FORMAT_VERSION}.duckdb.xz")
        kept.write_bytes(lzma.compress(collection.path.read_bytes()))


if __name__ == "__main__":
    main()
