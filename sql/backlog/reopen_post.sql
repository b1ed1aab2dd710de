update proposals set status = $status where content_id = $content_id and tag in (select unnest($tags::varchar[]));
