create or replace temp table file_records (line bigint, text varchar);
