create or replace temp table parsed_rows as
select
    line,
    dump_number(fields[1]) as content_id,
    dump_field(fields[2]) as url_hash,
    dump_field(fields[3]) as url,
    dump_field(fields[4]) as description,
    dump_field(fields[5]) as extended,
    dump_time(fields[6]) as date,
    coalesce(problem, dump_problem(fields[1], content_id, fields[6], date)) as reason,
    case when reason is not null then dump_record(fields) end as record
from dump_rows;

insert into rejections select $file_id, line, reason, record from parsed_rows where reason is not null;
insert into dump_bookmark select * exclude (reason, record) from parsed_rows where reason is null;

select count(*) from dump_rows;
