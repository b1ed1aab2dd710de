delete from tas where content_id in (select content_id from selected_posts);
delete from bookmark where content_id in (select content_id from selected_posts);
delete from bibtex where content_id in (select content_id from selected_posts);
delete from proposals where content_id in (select content_id from selected_posts);
delete from post_records where content_id in (select content_id from selected_posts);
