create or replace view head_and_tail as
with running as (
    select
        *,
        sum(posts * tags) over () / 2 - (sum(posts * tags) over (order by posts desc) - posts * tags) as short_of_half
    from posts_per_tag
),

totals as (
    select
        coalesce(sum(tags), 0)::bigint as all_tags,
        coalesce(sum(least(tags, ceil(short_of_half / posts))) filter (short_of_half > 0), 0)::bigint as head_tags,
        coalesce(sum(tags) filter (posts = 1), 0)::bigint as tags_used_once
    from running
)

select
    all_tags as tags,
    head_tags,
    head_tags / nullif(all_tags, 0) as head_share,
    tags_used_once,
    tags_used_once / nullif(all_tags, 0) as used_once_share
from totals;

comment on view head_and_tail is 'One row: how unevenly the tags are used.';
comment on column head_and_tail.tags is 'All tags.';
comment on column head_and_tail.head_tags is 'The fewest tags that together make half of all assignments.';
comment on column head_and_tail.head_share is 'Their share of the tags.';
comment on column head_and_tail.tags_used_once is 'The tags that are on one post only.';
comment on column head_and_tail.used_once_share is 'Their share of the tags.';
