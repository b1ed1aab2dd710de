-- Fills context_index for the wanted contexts in a range of ids, from shared_pairs and post_contexts.
insert into context_index
with wanted as materialized (
    select * from wanted_contexts where context_id between $first and $last
),

pairs as materialized (
    select * from shared_pairs where context_id between $first and $last
),

totals as (
    select
        context_id,
        count(*) as posts,
        count(*) filter (shared) as shared_posts,
        -- max(x, n) would reserve room for n values in each context, and most contexts have one post.
        list_reverse_sort(
            list((post_id::bigint << 32) + size) filter (shared and context_id <> user_id)
        )[:$latest_posts] as latest_posts
    from post_contexts
    where context_id in (select context_id from wanted) and context_id between $first and $last
    group by context_id
),

best as (
    select
        context_id,
        sum(posts) as shared_uses,
        arg_max((posts::bigint << 32) + tag_id, (posts::bigint << 32) - place, $best_tags) as best_tags
    from pairs
    inner join tag_order using (tag_id)
    group by context_id
),

namesakes as (
    select context_id, pairs.posts
    from wanted
    inner join tag_order on wanted.name = tag_order.tag_key
    inner join pairs using (context_id, tag_id)
)

select
    context_id,
    wanted.kind,
    wanted.name,
    totals.posts,
    totals.shared_posts,
    coalesce(best.shared_uses, 0),
    coalesce(namesakes.posts, 0),
    coalesce(best.best_tags, []),
    coalesce(totals.latest_posts, [])
from wanted
inner join totals using (context_id)
left join best using (context_id)
left join namesakes using (context_id)
order by context_id;
