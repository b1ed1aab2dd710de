-- Keeps each rejected record once, wherever its file now lies, and forgets those that a file no longer has.
create or replace temp table read_rejections as
select source, parse_filename(name) as file, line, reason, record
from rejections
inner join input_files using (file_id);

create or replace temp table mended_rejections as
select rowid as row_id
from rejected_rows
anti join read_rejections using (source, file, line, reason, record)
where (source, file) in (select (source, parse_filename(name)) from input_files);

create or replace temp table new_rejections as
from read_rejections anti join rejected_rows using (file, line, reason, record);

delete from rejected_rows where rowid in (select row_id from mended_rejections);
insert into rejected_rows from new_rejections order by all;

select (select count(*) from mended_rejections) + (select count(*) from new_rejections);
