delete from proposals where content_id not in (select content_id from post_records);
