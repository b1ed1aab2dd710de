-- The latest posts with shared tags, latest first.
select post_id, user_id
from post_index
where len(shared_tag_ids) > 0
order by posted_at desc nulls last, post_id desc
limit $most;
