select url, title, text, tags, floor(epoch(posted_at))::bigint as seconds, private, extra ->> 'toread' as toread
from export_posts
order by post_id;
