select fitted_posts, changed_posts from tagrec_state;
