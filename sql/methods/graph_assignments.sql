-- Each shared assignment's user, resource and tag. A post about no resource has -1.
with resources as (
    select post_id, context_id
    from post_contexts
    where context_id in (select context_id from context_index where kind = 'resource')
)

select post_tags.user_id, coalesce(resources.context_id, -1) as resource_id, post_tags.tag_id
from post_tags
left join resources using (post_id)
where post_tags.shared;
