select * from user_tags($name) limit $limit;
