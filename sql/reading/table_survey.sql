with cells as (
    select line, trim(fields[$tags::integer]) as tags, trim(fields[$time::integer]) as time from table_cells
),

dated as (
    select
        *,
        regexp_matches(time, '^\d\d?[/-]\d\d?[/-]') as needs_order,
        case when needs_order then try_strptime(time, $day_patterns) end as by_day,
        case when needs_order then try_strptime(time, $month_patterns) end as by_month
    from cells
)

select
    coalesce(min(line), 1) as first_line,
    coalesce(max(line), 0) as last_line,
    count(*) as rows,
    count(nullif(tags, '')) as tagged,
    count(*) filter (contains(tags, ' ')) as spaced,
    map {
        '|': count(*) filter (contains(tags, '|')),
        ';': count(*) filter (contains(tags, ';')),
        ',': count(*) filter (contains(tags, ','))
    } as marks,
    count(by_day) filter (by_month is null) as day_first,
    count(by_month) filter (by_day is null) as month_first,
    min(line) filter (by_day <> by_month) as doubtful_line,
    arg_min(time, line) filter (by_day <> by_month) as doubtful_date
from dated;
