create or replace temp table dump_tas (
    line bigint, user_name varchar, tag varchar, content_id bigint, content_type integer, date timestamp
);
create or replace temp table dump_bookmark as select 0::bigint as line, * from bookmark limit 0;
create or replace temp table dump_bibtex as select 0::bigint as line, * from bibtex limit 0;

-- Finishes what readers/dump.py began.
create or replace temp macro dump_field(field) as
case
    when field = '\N' then null
    when not contains(field, '\') then field
    else replace(replace(replace(replace(replace(field, '\N', 'N'), '\t', e'\t'), '\n', e'\n'), '\l', e'\n'), '\s', '\')
end;

create or replace temp macro dump_record(fields) as
excerpt(replace(replace(array_to_string(fields, e'\t'), '\l', '\n'), '\s', '\\'));

-- A plain cast would round 1.5 and accept 0x10.
create or replace temp macro dump_number(field) as
case when regexp_full_match(field, ' *-?\d+ *') then try_cast(field as bigint) end;

-- A plain cast would drop a time zone, and take 01/02/24 for the year 1.
create or replace temp macro dump_time(field) as
case
    when field like '____-__-__ __:__:__' then try_cast(field as timestamp)
    else try_cast(regexp_extract(field, '^\s*(\d{4}-\d\d-\d\d(?:[ T][\d:.]+Z?)?)\s*$', 1) as timestamp)
end;

create or replace temp macro dump_problem(id, content_id, written_date, date) as
case
    when content_id is null then 'the content_id ' || left(id, 40) || ' is not a whole number'
    when date is null and trim(written_date, e' \r') not in ('', '\N', '0000-00-00 00:00:00', '0000-00-00')
        then 'the date ' || left(written_date, 40) || ' is not written as 2009-01-31 14:30:00'
end;
