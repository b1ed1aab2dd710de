-- The one definition of (context, tag, count): for the visible tags, and the contexts in a range of ids.
create or replace temp table pair_counts as
select
    post_contexts.context_id,
    visible_tags.tag_id,
    post_contexts.context_id = post_contexts.user_id or (post_contexts.shared and visible_tags.shared) as is_shared,
    count(*)::integer as posts,
    sum(post_contexts.occurrences)::integer as occurrences
from post_contexts
inner join visible_tags using (user_id, post_id)
where post_contexts.context_id between $first and $last
group by post_contexts.context_id, visible_tags.tag_id, is_shared
order by post_contexts.context_id;
