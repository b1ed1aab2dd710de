select post_id, unnest(shared_tag_ids) as tag_id from post_index where post_id in (select unnest($posts::integer[]));
