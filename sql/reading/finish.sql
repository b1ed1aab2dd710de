drop table if exists temp.dump_rows;
drop table if exists temp.parsed_rows;
drop table if exists temp.parsed_posts;
drop table if exists temp.file_records;
drop table if exists temp.table_rows;
drop table if exists temp.table_posts;
drop table if exists temp.table_tags;

select count(*) from entries;
