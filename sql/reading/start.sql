set timezone = 'UTC';
set variable max_record_characters = $max_record_characters;

create or replace temp table input_files (
    file_id integer, source varchar, name varchar, format varchar, records bigint
);

create or replace temp table rejections (file_id integer, line bigint, reason varchar, record varchar);

-- One row for each post that was read. A NULL `private` means that the format cannot say, and `copy` tells apart
-- the posts of one file that share a key but must not merge. The other tables hold `entry` in place of a content_id.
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
    copy integer default 1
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

create or replace temp macro record_problem(text) as
case
    when strlen(text) > getvariable('max_record_characters') and length(text) > getvariable('max_record_characters')
        then format('it is longer than the limit of {:,} characters', getvariable('max_record_characters'))
end;

create or replace temp macro field_problem(bytes, most) as
case when bytes > most then format('a field has {:,} bytes, and the limit is {:,}', bytes, most) end;

create or replace temp macro tag_problem(characters, most) as
case when characters > most then format('a tag has {:,} characters, and the limit is {:,}', characters, most) end;

create or replace temp macro tag_count_problem(tags, most) as
case when tags > most then format('the post has {:,} tags, and the limit is {:,}', tags, most) end;

create or replace temp macro tags_problem(tags, most_tags, most_characters) as
coalesce(
    tag_count_problem(len(tags), most_tags), tag_problem(list_max([length(tag) for tag in tags]), most_characters)
);

create or replace temp macro stripped(text) as
case
    when ascii(text) between 33 and 126 and ascii(text[-1]) between 33 and 126 then text
    else nullif(trim(text, e' \t\r\n' || chr(160)), '')
end;

-- Seconds since 1970, or thousandths, millionths or billionths of them. Exports write 0 for an unknown date.
create or replace temp macro epoch_time(number) as
try(make_timestamp((
    number * case when number < 1e11 then 1e6 when number < 1e14 then 1e3 when number < 1e17 then 1 else 1e-3 end
)::bigint));

-- A date as a number, in ISO 8601, or in one of the patterns. A spreadsheet counts days from the end of 1899.
create or replace temp macro read_time(text, patterns) as
case
    when text is null then null
    when regexp_full_match(text, '(19|20)\d\d(\d{4})?') then try_strptime(text, ['%Y', '%Y%m%d'])
    when regexp_full_match(text, '[2-7]\d{4}([.,]\d+)?')
        then timestamp '1899-12-30' + to_seconds(round(replace(text, ',', '.')::double * 86400))
    when regexp_full_match(text, '-?\d{1,19}(\.\d+)?') then epoch_time(nullif(text::double, 0))
    when regexp_full_match(text, '\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?)?Z?') then try_cast(text as timestamp)
    when regexp_full_match(text, '\d{4}-\d\d-\d\d[T ][\d:.]+ ?([+-][\d:]+|UTC)')
        then try_cast(regexp_replace(text, ' ([+-])', '\1') as timestamptz)::timestamp
    else try_strptime(regexp_replace(text, '[\s\pZ]+', ' ', 'g'), patterns)::timestamp
end;

create or replace temp macro known_time(time) as
case when time between timestamp '1000-01-01' and timestamp '9999-12-31' then nullif(time, timestamp '1815-12-10') end;
