select * from site_tags($name) limit $limit;
