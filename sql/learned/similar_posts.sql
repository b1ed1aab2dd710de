-- One row for each of these posts and each of its shared tags.
select post_id, user_id, coalesce(epoch(posted_at), 'nan') as time, unnest(shared_tag_ids) as tag_id
from post_index
where post_id in (select unnest($posts::integer[]));
