create or replace temp view table_cells as
select
    file_row_number + 1 as line,
    fields,
    tag_list,
    exact_time,
    null::json as extra,
    null::varchar as record,
    null::varchar as problem
from parquet_rows;
