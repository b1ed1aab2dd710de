update tagrec_state set changed_posts = 0, fitted_posts = (select count(user_id) from post_index);
