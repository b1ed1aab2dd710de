-- The one definition of (context, tag, count), for the visible tags.
create or replace temp view counted_pairs as
select
    post_contexts.context_id,
    visible_tags.tag_id,
    post_contexts.context_id = post_contexts.user_id or (post_contexts.shared and visible_tags.shared) as is_shared,
    count(*)::integer as posts,
    sum(post_contexts.occurrences)::integer as occurrences
from post_contexts
inner join visible_tags using (user_id, post_id)
group by post_contexts.context_id, visible_tags.tag_id, is_shared;
