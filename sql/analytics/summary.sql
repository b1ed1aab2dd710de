select
    count(*) as posts,
    count(*) filter (len(tag_ids) = 0) as untagged_posts,
    count(distinct user_id) as users,
    coalesce(sum(len(tag_ids)), 0)::bigint as assignments,
    strftime(min(posted_at), '%Y-%m-%d') as first_day,
    strftime(max(posted_at), '%Y-%m-%d') as last_day
from posts_with($kind, $name);
