create or replace temp table input_files (file_id integer, source varchar, name varchar, format varchar, records bigint);

create or replace temp table rejections (file_id integer, line bigint, reason varchar, record varchar);

-- One row for each post that was read, from `records` records of its file. A NULL `private` means that the
-- format cannot say. The other staged tables hold the entry's number in place of a content_id.
create or replace temp table entries (
    entry bigint,
    content_type integer,
    user_name varchar,
    match_key varchar,
    posted_at timestamp,
    private boolean,
    wanted_id bigint,
    original_id varchar,
    source varchar,
    extra json,
    records integer default 1
);

create or replace temp table entry_tags (
    entry bigint,
    position bigint,
    tag varchar,
    date timestamp,
    private boolean default false,
    accepted boolean default false
);

create or replace temp table entry_bookmarks as from bookmark limit 0;
create or replace temp table entry_bibtex as from bibtex limit 0;

create or replace temp macro file_of(entry) as entry >> 40;
create or replace temp macro entry_at(file_id, place) as (file_id::bigint << 40) + place;
create or replace temp macro excerpt(record) as left(record, 100000);

create or replace temp macro field_problem(bytes, most) as
case when bytes > most then format('a field has {:,} bytes, and the limit is {:,}', bytes, most) end;

create or replace temp macro tag_problem(characters, most) as
case when characters > most then format('a tag has {:,} characters, and the limit is {:,}', characters, most) end;

create or replace temp macro tag_count_problem(tags, most) as
case when tags > most then format('the post has {:,} tags, and the limit is {:,}', tags, most) end;
