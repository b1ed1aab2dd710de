drop table if exists dump_rows;
drop table if exists parsed_rows;
drop table if exists parsed_posts;
drop table if exists file_records;
drop table if exists table_rows;
drop table if exists table_posts;
drop table if exists table_tags;
