create or replace temp table dump_rows as
with split as (
    select line, string_split(text, e'\t') as fields, strlen(text) as bytes, record_problem(text) as overlong
    from lines
    where text not in ('', e'\r')
)

select
    line,
    fields,
    case
        when overlong is not null then overlong
        when len(fields) <> $width then format('it has {:,} fields, not {}', len(fields), $width)
        when bytes > $max_field_bytes
            then field_problem(list_max([strlen(dump_field(field)) for field in fields]), $max_field_bytes)
    end as problem
from split;
