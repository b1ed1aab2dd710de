create or replace view monthly_activity as
select
    date_trunc('month', posted_at)::date as month,
    count(*) as posts,
    count(*) filter (len(tag_ids) = 0) as untagged_posts,
    sum(len(tag_ids))::bigint as assignments,
    count(distinct user_id) as users
from post_index
group by month;

comment on view monthly_activity is 'One row for each month that has posts, and one for the undated posts.';
comment on column monthly_activity.month is 'The first day of the month. NULL for the undated posts.';
comment on column monthly_activity.posts is 'The posts made in it.';
comment on column monthly_activity.untagged_posts is 'Of those, the ones with no tag.';
comment on column monthly_activity.assignments is 'The tags on its posts.';
comment on column monthly_activity.users is 'The users who made a tagged post in it.';
