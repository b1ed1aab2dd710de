create or replace macro activity_of(wanted_kind, written) as table
select
    date_trunc('month', posted_at)::date as month,
    count(*) as posts,
    count(*) filter (len(tag_ids) = 0) as untagged_posts,
    sum(len(tag_ids))::bigint as assignments
from posts_with(wanted_kind, written)
group by month
order by month;

comment on macro table activity_of is
    'One row for each month in which a tag, user, host or word has posts: its trend. month is NULL if undated. '
    'Columns: month, posts, untagged_posts, assignments.';
