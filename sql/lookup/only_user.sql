select user_name from post_records where not (select several_users from tagrec_state) limit 1;
