select content_id from post_records limit 1;
