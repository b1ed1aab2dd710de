-- MySQL's escaping. It leaves a carriage return as it is.
create or replace temp macro dump_line(fields) as
array_to_string(
    [
        coalesce(replace(regexp_replace(field, '[\\\t\n]', '\\\0', 'g'), chr(0), '\0'), '\N')
        for field in fields
    ],
    e'\t'
);

with tas_lines as (
    select post_id, unnest([
        dump_line([user_name, one.tag, content_id::varchar, content_type::varchar, one.date::varchar])
        for one in assignments
    ]) as line, generate_subscripts(assignments, 1) as position
    from export_posts
),

bookmarks as (
    select post_id, unnest(bookmark) from export_posts where bookmark is not null
),

publications as (
    select post_id, unnest(bibtex) from export_posts where bibtex is not null
),

lines as (
    select 'tas' as name, post_id, position, line from tas_lines
    union all
    select 'bookmark', post_id, 1, dump_line([unpack(columns(* exclude post_id)::varchar)]) from bookmarks
    union all
    select 'bibtex', post_id, 1, dump_line([unpack(columns(* exclude post_id)::varchar)]) from publications
)

select name, string_agg(line || e'\n', '' order by post_id, position) from lines group by name;
