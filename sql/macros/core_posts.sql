-- A tag that has become too rare stays so, so each round need only remember which posts are left.
create or replace macro core_posts(min_posts) as table
with recursive rounds as (
    select post_index.post_id, post_index.user_id, context_index.context_id as resource_id, false as settled
    from post_index
    inner join context_index on post_index.resource = context_index.name
    where context_index.kind = 'resource' and context_index.posts >= min_posts and post_index.user_id is not null
    union all
    (
        with remaining as materialized (
            select * from rounds where not settled
        ),

        remaining_tags as materialized (
            select post_id, tag_id from post_tags semi join remaining using (post_id)
        ),

        still_tagged as (
            select post_id
            from remaining_tags
            where tag_id in (select tag_id from remaining_tags group by tag_id having count(*) >= min_posts)
        ),

        kept as materialized (
            select post_id, user_id, resource_id
            from remaining
            where
                user_id in (select user_id from remaining group by user_id having count(*) >= min_posts)
                and resource_id in (select resource_id from remaining group by resource_id having count(*) >= min_posts)
                and post_id in (select post_id from still_tagged)
        )

        select *, (select count(*) from kept) = (select count(*) from remaining) from kept
    )
)

select post_id from rounds where settled
union all
-- A post with no known resource is the only post about it.
select post_id from post_index where min_posts <= 1 and resource is null and user_id is not null;

comment on macro table core_posts is
    'One row for each post in the post-core at level min_posts: what is left after repeatedly removing the users, '
    'tags and resources that are in fewer posts than that. Column: post_id.';
