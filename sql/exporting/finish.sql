drop table if exists export_posts;
