select * from tags_per_post order by tags;
