-- Entries of one owner with one key become the first of them, with all their tags.
create or replace temp table repeats as
with repeated as (
    select user_name, content_type, match_key, copy, min(entry) as first_entry
    from entries
    where match_key is not null
    group by user_name, content_type, match_key, copy
    having count(*) > 1
)

select entry, first_entry, posted_at, private
from entries
inner join repeated using (user_name, content_type, match_key, copy);

update entries
set posted_at = merged.posted_at, private = merged.private
from (
    select first_entry, min(posted_at) as posted_at, bool_or(private) as private from repeats group by first_entry
) as merged
where entries.entry = merged.first_entry;

update entry_bookmarks
set description = merged.description, extended = merged.extended, date = merged.date
from (
    select
        first_entry,
        arg_min(description, (description = '', entry)) as description,
        arg_min(extended, (extended = '', entry)) as extended,
        min(date) as date
    from repeats
    inner join entry_bookmarks on repeats.entry = entry_bookmarks.content_id
    group by first_entry
) as merged
where entry_bookmarks.content_id = merged.first_entry;

create or replace temp table merged_tags as
select
    first_entry as entry,
    row_number() over (order by min((entry, position))) as position,
    tag,
    min(date) as date,
    bool_or(entry_tags.private) as private,
    bool_or(accepted) as accepted
from entry_tags
inner join repeats using (entry)
group by first_entry, tag;

delete from entry_tags where entry in (select entry from repeats);
insert into entry_tags by name from merged_tags;
delete from entries where entry in (select entry from repeats where entry <> first_entry);

select user_name, match_key, count(*) as tags
from merged_tags
inner join entries using (entry)
group by entry, user_name, match_key
having tags > $max_tags
order by entry;
