create or replace view tags_per_post as
select
    len(tag_ids) as tags,
    count(*) as posts,
    (sum(count(*)) over (order by tags desc))::bigint as rank
from post_index
where len(tag_ids) > 0
group by tags;

comment on view tags_per_post is 'One row for each number of tags that a tagged post has.';
comment on column tags_per_post.tags is 'A number of tags.';
comment on column tags_per_post.posts is 'The posts that have exactly so many.';
comment on column tags_per_post.rank is 'The posts that have at least so many.';
