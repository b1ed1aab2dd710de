delete from post_contexts where (user_id, post_id) in (select user_id, post_id from indexed_changes);
delete from post_tags where (user_id, post_id) in (select user_id, post_id from indexed_changes);
delete from post_index where content_id in (select content_id from changed_posts);
