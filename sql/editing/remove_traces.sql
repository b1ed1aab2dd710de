-- A rejected record has no owner. It goes with its source's last post, or if one of its fields names a removed one.
with traces as (
    select source, user_name as field from selected_posts
    union
    select source, content_id::varchar from selected_posts
),

fields as (
    select rowid as place, source, unnest(regexp_split_to_array(record, '[\t,;"]')) as field from rejected_rows
)

delete from rejected_rows
where
    source in (select source from selected_posts except select source from post_records)
    or rowid in (select place from fields semi join traces using (source, field));

-- These were learned in part from the removed posts, and their reasons may quote them.
delete from proposals where status in ('pending', 'skipped');
update proposals set reasons = [];
