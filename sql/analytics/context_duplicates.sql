select * from context_duplicates() limit $limit;
