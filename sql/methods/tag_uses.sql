-- One row for each use of a tag by these users. An undated post is as old as its user's oldest dated one.
with uses as (
    select post_tags.user_id, post_tags.tag_id, post_id, epoch(post_index.posted_at) as second
    from post_tags
    inner join post_index using (user_id, post_id)
    where
        post_tags.user_id in (select unnest($user_ids::integer[]))
        and post_index.user_id in (select unnest($user_ids::integer[]))
)

select user_id, tag_id, coalesce(second, min(second) over (partition by user_id), 0) as second
from uses
order by user_id, post_id;
