create or replace temp table dump_rows as
with split as (
    select line, string_split(text, e'\t') as fields, strlen(text) as bytes, record_problem(text) as overlong
    from lines
    where ascii(text) > 32 or trim(text, e' \t\r') <> ''
)

select
    line,
    fields,
    case
        when overlong is not null then overlong
        -- A spreadsheet may have added empty cells to each row.
        when len(fields) < $width or (len(fields) > $width and array_to_string(fields[$width + 1:], '') <> '')
            then format('it has {:,} fields, not {}', len(fields), $width)
        when bytes > $max_field_bytes
            then field_problem(list_max([strlen(dump_field(field)) for field in fields]), $max_field_bytes)
    end as problem
from split;
