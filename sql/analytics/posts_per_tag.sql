select * from posts_per_tag order by posts;
