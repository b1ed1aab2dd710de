update proposals set status = 'skipped' where content_id = $content_id and status = 'pending' returning tag;
