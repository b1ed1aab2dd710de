drop view temp.json_posts;
