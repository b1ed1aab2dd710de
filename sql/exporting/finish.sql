drop table if exists temp.export_posts;
