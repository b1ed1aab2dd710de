set variable delimiter = $delimiter;
set variable width = len($names);
set variable needed = $needed;

create or replace temp macro unquoted(field) as
case
    when regexp_full_match(field, ' *"(?:[^"]|"")*" *') then replace(trim(field)[2:-2], '""', '"')
    else field
end;

create or replace temp view table_cells as
with split as (
    select
        line,
        text,
        case
            when not contains(text, '"') then string_split(text, getvariable('delimiter'))
            else [
                unquoted(field)
                for field in regexp_extract_all(
                    text || getvariable('delimiter'),
                    format('( *"(?:[^"]|"")*" *|[^{0}]*)[{0}]', getvariable('delimiter')),
                    1
                )
            ]
        end as fields
    from file_records
)

select
    line,
    fields,
    null::varchar[] as tag_list,
    null::timestamp as exact_time,
    null::json as extra,
    text as record,
    -- Spreadsheets add and drop empty cells at the end of a row.
    case
        when record_problem(text) is not null then record_problem(text)
        when len(fields) = getvariable('width') then null
        when len(fields) < getvariable('needed') or trim(array_to_string(fields[getvariable('width') + 1:], '')) <> ''
            then format('it has {:,} fields, not {:,}', len(fields), getvariable('width'))
    end as problem
from split;
