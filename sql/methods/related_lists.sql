-- For each given tag, its $most best co-occurring tags in shared posts, ranked. Equal ones go by name.
-- With $cached, the pairs come from the lists in context_index, which hold the best by P(related | given).
with given as materialized (
    select context_id, name, shared_posts, best_tags
    from context_index
    where context_id in (select unnest($context_ids::integer[]))
),

pairs as materialized (
    select context_id, (packed & 4294967295)::integer as tag_id, (packed >> 32)::integer as posts
    from (select context_id, unnest(best_tags) as packed from given where $cached)
    union all
    select context_id, tag_id, posts
    from context_tags
    where not $cached and shared and context_id in (select unnest($context_ids::integer[]))
),

measured as (
    select
        context_id,
        tag_id,
        tag_index.tag_key,
        tag_index.shared_posts as related_posts,
        pairs.posts,
        case
            when $measure = 'jaccard' then jaccard_index(pairs.posts, given.shared_posts, tag_index.shared_posts)
            else pairs.posts / given.shared_posts
        end as strength
    from pairs
    inner join given using (context_id)
    inner join tag_index using (tag_id)
    where tag_index.tag_key <> given.name
),

best as (
    select
        context_id,
        min(
            {'order': -strength, 'tag_key': tag_key, 'tag_id': tag_id, 'related_posts': related_posts, 'posts': posts},
            $most
        ) as related
    from measured
    group by context_id
),

ranked as (
    select context_id, unnest(related) as related, generate_subscripts(related, 1) as rank from best
)

select context_id, related.tag_id, rank, -related.order as strength, related.posts, related.related_posts
from ranked;
