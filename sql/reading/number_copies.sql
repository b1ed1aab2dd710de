update entries
set copy = numbered.place
from (
    select entry, row_number() over (partition by user_name, content_type, match_key order by entry) as place
    from entries
    where file_of(entry) = $file_id
    qualify place > 1
) as numbered
where entries.entry = numbered.entry;
