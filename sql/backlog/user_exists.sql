select exists (select 1 from post_records where user_name = $user);
