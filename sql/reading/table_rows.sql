-- A value named after a field is its column's place, or NULL if the table lacks it.
create or replace temp macro cell(fields, place) as
case when place::integer is not null then stripped(fields[place::integer]) end;

create or replace temp macro split_tags(text, separator) as
case
    when text[1] = '[' and json_valid(text) then [coalesce(tag ->> 'name', tag ->> '$') for tag in text::json::json[]]
    when text[1] = '[' and regexp_full_match(text, '\[''.*''\]') then try_cast(text as varchar[])
    when separator = '' then [text]
    when separator = ' ' then regexp_split_to_array(text, '\s+')
    else string_split(text, separator)
end;

create or replace temp table table_rows as
with restored as (
    -- Undoes what export does to keep a spreadsheet from running a cell.
    select
        * replace (
            case
                when $formula::varchar is null then fields
                else [regexp_replace(field, '^''(' || $formula || ')', '\1') for field in fields]
            end as fields
        )
    from table_cells
    where line between $first and $last
),

mapped as (
    select
        *,
        coalesce(cell(fields, $user), $owner) as user_name,
        cell(fields, $url) as url,
        cell(fields, $resource) as resource,
        cell(fields, $title) as title,
        cell(fields, $text) as note,
        cell(fields, $author) as author,
        cell(fields, $year) as year,
        cell(fields, $type) as type,
        cell(fields, $time) as time,
        try_cast(cell(fields, $id) as bigint) as wanted_id,
        coalesce(
            lower(cell(fields, $private)) not in ('0', 'false', 'f', 'no', 'n', 'public'),
            lower(cell(fields, $shared)) not in ('1', 'true', 't', 'yes', 'y', 'public')
        ) as private,
        list_filter(
            [stripped(tag) for tag in coalesce(tag_list, split_tags(cell(fields, $tags), $separator), [])],
            lambda tag: tag is not null
        ) as tags
    from restored
),

typed as (
    select
        *,
        case
            when type in ('bookmark', 'bibtex') then if(type = 'bibtex', 2, 1)
            when author is not null and (year is not null or coalesce(url, resource) is null) then 2
            else 1
        end as content_type,
        coalesce(
            exact_time,
            case when $date_format_given then try_strptime(time, $date_patterns)::timestamp end,
            read_time(time, $date_patterns)
        ) as moment
    from mapped
)

select
    line,
    user_name,
    content_type,
    url,
    title,
    note,
    author,
    year,
    wanted_id,
    private,
    tags,
    known_time(moment) as posted_at,
    case
        when content_type = 1 then coalesce(resource, md5(url))
        else coalesce(resource, publication_hash(title, author, year))
    end as hash,
    coalesce(
        match_key_of(content_type, url, coalesce($key_prefix || resource, hash), null),
        md5(json_array(
            wanted_id, title, note, posted_at, if(wanted_id is null and coalesce(title, note) is null, tags, null)
        ))
    ) as match_key,
    case
        when extra is not null or len($other_places) > 0 or coalesce(author, year, type) is not null
            then nullif(
                json_merge_patch(
                    '{}',
                    coalesce(extra, to_json(map(
                        $other_names::varchar[], [nullif(fields[place], '') for place in $other_places::integer[]]
                    ))),
                    case when content_type = 1 then json_object('author', author, 'year', year) else '{}' end,
                    json_object('type', case when type not in ('bookmark', 'bibtex') then type end)
                ),
                '{}'
            )
    end as extra,
    coalesce(
        problem,
        field_problem(list_max([strlen(field) for field in fields]), $max_field_bytes),
        tags_problem(tags, $max_tags, $max_tag_length),
        case
            when coalesce(url, resource, title, note) is null and tags = []
                then 'it has no URL, resource, title or tags'
            when moment is null and not regexp_full_match(time, '(?i)[0:. -]+|n/?a|null|none|nan|nat')
                then 'the date ' || left(time, 40) || ' cannot be read; --date-format names its spelling'
        end
    ) as reason,
    case
        when reason is not null then excerpt(coalesce(record, json_array(fields, tag_list, exact_time)::varchar))
    end as record
from typed;
