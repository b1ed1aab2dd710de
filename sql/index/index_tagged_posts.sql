insert into post_index
with owners as materialized (
    select post_id, user_id from batch_owners where user_id between $first and $last
),

tag_lists as (
    select
        user_id,
        post_id,
        list_sort(list(tag_id)) as tag_ids,
        coalesce(list_sort(list(tag_id) filter (shared)), []) as shared_tag_ids
    from post_tags
    semi join owners using (user_id, post_id)
    where user_id between $first and $last
    group by user_id, post_id
)

select post_id, content_id, user_id, posted_at, resource, host, tag_ids, shared_tag_ids
from batch_posts
inner join tag_lists using (post_id)
order by user_id, post_id;
