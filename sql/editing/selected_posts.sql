select content_id from selected_posts limit $most;
