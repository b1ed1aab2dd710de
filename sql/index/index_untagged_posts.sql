insert into post_index
select post_id, content_id, null, posted_at, resource, host, [], []
from batch_posts
anti join batch_owners using (post_id)
order by post_id;
