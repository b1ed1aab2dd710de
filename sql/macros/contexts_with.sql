create or replace macro contexts_with(wanted_kind, written) as table
with chosen as materialized (
    select post_id from posts_with(wanted_kind, written) where user_id is not null
),

together as (
    select context_id, count(*) as posts
    from post_contexts
    where post_id in (select post_id from chosen)
    group by context_id
)

select
    context_index.kind,
    context_index.name,
    together.posts,
    together.posts / context_index.posts as share,
    round(share * (select count(user_id) from post_index) / (select count(*) from chosen), 6) as lift
from together
inner join context_index using (context_id)
where context_index.kind not in (wanted_kind, 'tag', 'resource')
order by context_index.kind, together.posts desc, context_index.name;

comment on macro table contexts_with is
    'One row for each user, host, author and word that shares tagged posts with a tag, user, host or word. share '
    'is the part of that context''s own posts, and lift is that over the part of all tagged posts. '
    'Columns: kind, name, posts, share, lift.';
