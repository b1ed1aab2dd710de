select content_id from post_records where content_id in (select unnest($content_ids::bigint[]));
