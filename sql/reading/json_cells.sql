set variable pointers = $pointers::varchar[];
set variable without_mapped = $without_mapped;

create or replace temp view table_cells as
with checked as (
    select line, text, case when json_valid(text) then json_type(text) = 'OBJECT' else false end as sound
    from file_records
)

select
    line,
    case when sound then json_extract_string(text, getvariable('pointers')) end as fields,
    null::varchar[] as tag_list,
    null::timestamp as exact_time,
    case when sound then json_merge_patch(text, getvariable('without_mapped')) end as extra,
    text as record,
    case when not sound then coalesce(record_problem(text), 'it is not a JSON object') end as problem
from checked;
