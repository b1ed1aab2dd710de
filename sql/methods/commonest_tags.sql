select tag_id, shared_posts
from tag_index
where shared_posts > 0
order by shared_posts desc, tag_key
limit $most;
