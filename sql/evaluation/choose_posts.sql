-- One row for each tagged post, saying whether it is held out. At least one post is on each side, if there are two.
create or replace temp table split_posts as
with tagged as (
    select
        post_id,
        content_id,
        user_id,
        posted_at,
        case when $split = 'random' then md5_number(concat($seed::integer, ' split ', content_id)) end as lot
    from post_index
    where user_id is not null
),

placed as (
    select
        post_id,
        content_id,
        row_number() over (
            partition by case when $split = 'latest' then user_id end
            order by lot, posted_at desc nulls last, post_id desc
        ) as from_end,
        count(*) over (partition by case when $split = 'latest' then user_id end) as posts
    from tagged
),

sized as (
    select
        *,
        least(case when $split = 'latest' then 1 else greatest(round(posts * $share::double), 1) end, posts - 1) as held
    from placed
)

select post_id, content_id, from_end <= held as held_out, (held - from_end)::integer as place
from sized;

select count(*) filter (not held_out), count(*) filter (held_out) from split_posts;
