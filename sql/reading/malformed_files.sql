select
    input_files.name,
    input_files.records,
    count(*) as rejected,
    min(rejections.line) as line,
    arg_min(rejections.reason, (rejections.line, rejections.reason)) as reason
from input_files
inner join rejections using (file_id)
group by file_id, input_files.name, input_files.records
having 2 * rejected > input_files.records
order by file_id;
