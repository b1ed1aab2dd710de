select * from collection_size($min_posts);
