-- Those of these users, resources and tags that are in the post-core.
with core as materialized (
    select post_id, tag_id from post_core($level)
),

members as (
    select 'user' as kind, user_name as name from post_records semi join core using (post_id)
    union
    select 'resource', resource from post_index semi join core using (post_id)
    union
    select 'tag', tag_key from tag_index semi join core using (tag_id)
)

select kind, name from members where name in (select unnest($names::varchar[]));
