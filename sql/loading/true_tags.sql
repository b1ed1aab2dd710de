select
    line,
    coalesce(problem, dump_problem(fields[3], dump_number(fields[3]), '', null)) as problem,
    dump_number(fields[3]) as content_id,
    case fields[4] when '2' then 2 else 1 end as content_type,
    coalesce(dump_field(fields[2]), '') as tag
from dump_rows
order by line;
