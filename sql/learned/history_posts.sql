select post_id, user_id, coalesce(epoch(posted_at), 'nan') as time from post_index where user_id in $users::integer[];
