select tag_id, tag_key, shared_posts
from tag_index
where tag_id in (select unnest($tag_ids::integer[]))
order by tag_id;
