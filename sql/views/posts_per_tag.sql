create or replace view posts_per_tag as
select
    posts,
    count(*) as tags,
    (sum(count(*)) over (order by posts desc))::bigint as rank
from tag_index
group by posts;

comment on view posts_per_tag is 'One row for each frequency that a tag has: the distribution of tag frequency.';
comment on column posts_per_tag.posts is 'A number of posts.';
comment on column posts_per_tag.tags is 'The tags that are on exactly so many.';
comment on column posts_per_tag.rank is 'The tags that are on at least so many.';
