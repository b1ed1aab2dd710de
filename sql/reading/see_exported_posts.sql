create or replace temp view json_posts as
select line as place, line, text, text as record, '' as problem from file_records;
