select name as file, line, reason
from rejections
inner join input_files using (file_id)
order by file_id, line, reason
limit 5;
