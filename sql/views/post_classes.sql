create or replace view post_classes as
with counted as (
    select post_class(tags) as class, sum(posts)::bigint as posts from tags_per_post group by class
)

select
    class,
    classes.tags,
    coalesce(counted.posts, 0) as posts,
    coalesce(counted.posts, 0) / sum(counted.posts) over () as share
from (values ('I', '1'), ('II', '2-3'), ('III', '4-6'), ('IV', '7+')) as classes (class, tags)
left join counted using (class);

comment on view post_classes is 'One row for each of the 2008 paper''s classes of posts, by their number of tags.';
comment on column post_classes.class is 'I, II, III or IV.';
comment on column post_classes.tags is 'How many tags its posts have.';
comment on column post_classes.posts is 'The posts in it.';
comment on column post_classes.share is 'Their share of the tagged posts.';
