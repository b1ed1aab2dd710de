-- One row for each assignment of these users.
select post_id, tag_id, in_text from post_tags where user_id in $users::integer[] and (shared or not $shared_only);
