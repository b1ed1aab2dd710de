create or replace temp table parsed_rows as
select
    line,
    dump_field(fields[1]) as user_name,
    dump_field(fields[2]) as tag,
    dump_number(fields[3]) as content_id,
    case fields[4] when '1' then 1 when '2' then 2 end as content_type,
    dump_time(fields[5]) as date,
    coalesce(
        problem,
        dump_problem(fields[3], content_id, fields[5], date),
        case
            when content_type is null then 'the content_type is neither 1 nor 2'
            when coalesce(user_name, '') = '' then 'the user is missing'
            when coalesce(tag, '') = '' then 'the tag is missing'
        end,
        tag_problem(length(tag), $max_tag_length)
    ) as reason,
    case when reason is not null then dump_record(fields) end as record
from dump_rows;

insert into rejections select $file_id, line, reason, record from parsed_rows where reason is not null;
insert into dump_tas select * exclude (reason, record) from parsed_rows where reason is null;

select count(*) from dump_rows;
