-- Each tag keeps only its most telling contexts, so the work is bounded whatever the collection's size.
create or replace macro context_duplicates(top_tags := 1000) as table
with tags as materialized (
    select tag_id, tag, tag_key, posts, rank from tag_frequency where rank <= top_tags and posts >= 10
),

contexts as (
    select context_id, kind, name, posts
    from context_index
    where kind in ('tag', 'word') and posts >= 10
    order by posts desc, kind, name
    limit 20000
),

together as (
    select context_id, tag_id, sum(posts) as posts
    from context_tags
    where tag_id in (select tag_id from tags) and context_id in (select context_id from contexts)
    group by context_id, tag_id
    having sum(posts) >= 2
),

weighted as (
    select
        tag_id,
        context_id,
        together.posts / tags.posts / contexts.posts * tagged.posts as lift,
        together.posts * ln(lift) as weight
    from together
    inner join tags using (tag_id)
    inner join contexts using (context_id)
    cross join (select count(user_id) as posts from post_index) as tagged
    where contexts.name <> tags.tag_key and lift > 1.000001
    qualify row_number() over (partition by tag_id order by weight desc, contexts.name, contexts.kind) <= 30
),

profiles as materialized (
    select tag_id, context_id, sqrt(weight / sum(weight) over (partition by tag_id)) as weight from weighted
),

similarities as (
    select one.tag_id, other.tag_id as other_id, round(sum(one.weight * other.weight), 6) as similarity
    from profiles as one
    inner join profiles as other on one.context_id = other.context_id and one.tag_id <> other.tag_id
    group by one.tag_id, other.tag_id
    having count(*) >= 3
),

-- The tags of one topic are all alike. A pair stands out only if neither has another neighbour nearly as close.
neighbours as materialized (
    select *, coalesce((max(similarity, 2) over (partition by tag_id))[2], 0) as runner_up
    from similarities
    where similarity >= 0.4
),

pairs as (
    select
        rarer.tag,
        rarer.posts,
        commoner.tag as target,
        commoner.posts as target_posts,
        one.similarity,
        case
            when abbreviates(rarer.tag_key, commoner.tag_key) or abbreviates(commoner.tag_key, rarer.tag_key)
                then 'short form'
            when one.similarity >= greatest(0.5, 1.2 * one.runner_up, 1.2 * other.runner_up) then 'closest pair'
        end as reason
    from neighbours as one
    inner join neighbours as other on one.tag_id = other.other_id and one.other_id = other.tag_id
    inner join tags as rarer on one.tag_id = rarer.tag_id
    inner join tags as commoner on one.other_id = commoner.tag_id
    where
        commoner.rank < rarer.rank
        and plural_of(rarer.tag_key) is distinct from commoner.tag_key
        and plural_of(commoner.tag_key) is distinct from rarer.tag_key
)

select *
from pairs
where reason is not null
qualify row_number() over (partition by tag order by reason desc, target_posts desc, target) = 1
order by reason desc, similarity desc, tag, target;

comment on macro table context_duplicates is
    'One row for each pair among the top_tags commonest tags that keep the same company of words and tags, where one '
    'abbreviates the other (short form) or no third tag comes near (closest pair). '
    'Columns: tag, posts, target, target_posts, similarity, reason.';
