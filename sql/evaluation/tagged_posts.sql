select count(user_id) from post_index;
