drop table if exists temp.split_posts;
detach scratch;
