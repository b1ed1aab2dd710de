-- Rows of one owner and key make one post, as they must where there is one tag a row. A row with an id stands alone.
create or replace temp table table_posts as
select
    entry_at($file_id, min(line)) as entry,
    user_name,
    content_type,
    match_key,
    wanted_id,
    count(*) as rows,
    sum(len(tags)) as tags,
    min(posted_at) as posted_at,
    bool_or(private) as private
from table_rows
where reason is null
group by user_name, content_type, match_key, wanted_id;

create or replace temp table row_entries as
select line, entry, rows, table_posts.tags
from table_rows
inner join table_posts using (user_name, content_type, match_key)
where rows > 1 and reason is null and table_rows.wanted_id is not distinct from table_posts.wanted_id;

create or replace temp table table_tags as
with given as (
    select
        coalesce(row_entries.entry, entry_at($file_id, line)) as entry,
        unnest(table_rows.tags) as tag,
        line * 1024 + generate_subscripts(table_rows.tags, 1) as position,
        posted_at
    from table_rows
    left join row_entries using (line)
    where reason is null
)

select entry, min(position) as position, tag, min(posted_at) as date from given group by entry, tag;

create or replace temp table overfull_posts as
select entry, tag_count_problem(count(*), $max_tags) as problem
from table_tags
where entry in (select entry from table_posts where tags > $max_tags)
group by entry
having problem is not null;

insert into rejections
select $file_id, line, reason, record from table_rows where reason is not null
union all
select $file_id, line, problem, excerpt(json_array(user_name, match_key, table_rows.tags, posted_at))
from overfull_posts
inner join row_entries using (entry)
inner join table_rows using (line);

delete from table_posts where entry in (select entry from overfull_posts);

insert into entry_tags by name
select *, $dot_tags_are_private and starts_with(tag, '.') as private
from table_tags
anti join overfull_posts using (entry);

create or replace temp view first_rows as
with filled as (
    select entry, arg_min(title, line) as title, arg_min(note, line) as note
    from row_entries
    inner join table_rows using (line)
    group by entry
)

select
    table_posts.* exclude (rows, tags),
    url,
    hash,
    author,
    year,
    extra,
    coalesce(table_rows.title, filled.title) as title,
    coalesce(table_rows.note, filled.note) as note
from table_posts
inner join table_rows on table_posts.entry - entry_at(file_of(table_posts.entry), 0) = table_rows.line
left join filled using (entry);

insert into entries by name
select entry, content_type, user_name, match_key, posted_at, private, wanted_id, wanted_id as original_id, extra
from first_rows;

insert into entry_bookmarks
select entry, hash, url, title, note, posted_at from first_rows where content_type = 1;

insert into entry_bibtex (content_id, url, simhash1, entrytype, title, bibtexAbstract, author, year)
select entry, url, hash, 'misc', title, note, author, year from first_rows where content_type = 2;
