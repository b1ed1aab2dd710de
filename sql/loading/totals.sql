select
    count(*) as posts,
    count(*) filter (content_type = 1) as bookmarks,
    count(*) filter (content_type = 2) as publications,
    count(*) - (select count(distinct entry) from entry_tags) as untagged,
    count(distinct user_name) as users,
    (select count(*) from entry_tags) as assignments,
    (select count(*) from new_posts) as new
from entries;
