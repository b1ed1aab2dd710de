drop view json_posts;
