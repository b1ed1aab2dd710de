-- What each matched post would become. An entry cannot erase what its format or its source does not carry.
create or replace temp table next_records as
select
    matches.entry,
    post_records.* replace (
        coalesce(entries.posted_at, post_records.posted_at) as posted_at,
        coalesce(entries.private, post_records.private) as private,
        case when entries.wanted_id is null then entries.match_key else post_records.match_key end as match_key,
        case
            when entries.wanted_id is null then coalesce(entries.original_id, post_records.original_id)
            else post_records.original_id
        end as original_id,
        case
            when format in ('bibtex', 'tagrec') or post_records.extra is null then entries.extra
            when entries.extra is null or post_records.extra = entries.extra then post_records.extra
            else json_merge_patch(post_records.extra, entries.extra)
        end as extra
    ),
    post_records.source = input_files.source or entry in (select entry from entry_tags) as replaces_tags,
    format in ('pinboard', 'tagrec') or post_records.source = input_files.source as replaces_private_tags,
    format in ('dump', 'bibtex', 'tagrec') as has_all_fields
from matches
inner join entries using (entry)
inner join post_records using (content_id)
inner join input_files on file_of(entry) = input_files.file_id;

create or replace temp table next_bookmarks as
select
    matches.content_id,
    case when fresh.url = stored.url then stored.url_hash else fresh.url_hash end as url_hash,
    coalesce(fresh.url, stored.url) as url,
    coalesce(fresh.description, stored.description) as description,
    coalesce(fresh.extended, stored.extended) as extended,
    coalesce(fresh.date, stored.date) as date
from matches
inner join entry_bookmarks as fresh on matches.entry = fresh.content_id
left join bookmark as stored on matches.content_id = stored.content_id;

create or replace temp table next_bibtex as
select fresh.* replace (next_records.content_id as content_id)
from next_records
inner join entry_bibtex as fresh on next_records.entry = fresh.content_id
left join bibtex as stored on next_records.content_id = stored.content_id
where has_all_fields or (stored.bibtexKey is null and not starts_with(next_records.match_key, 'dump '));

-- A tag that was accepted here stays, whether or not the entry has it too.
create or replace temp table next_tags as
with stored as (
    select tas.*, tag_key(coalesce(tag_merges.target, tas.tag)) as tag_key, tas.rowid as position
    from tas
    left join tag_merges on tag_key(tas.tag) = tag_merges.tag_key
    where content_id in (select content_id from matches)
),

kept as (
    select stored.*
    from stored
    inner join next_records using (content_id)
    where stored.accepted or not replaces_tags or (stored.private and not replaces_private_tags)
),

fresh as (
    select
        next_records.user_name as "user",
        entry_tags.tag,
        next_records.content_id,
        next_records.content_type,
        coalesce(entry_tags.date, next_records.posted_at) as date,
        entry_tags.private,
        entry_tags.accepted,
        tag_key(coalesce(tag_merges.target, entry_tags.tag)) as tag_key,
        entry_tags.position
    from entry_tags
    inner join next_records using (entry)
    left join tag_merges on tag_key(entry_tags.tag) = tag_merges.tag_key
)

select * from kept
union all
select * from fresh anti join kept using (content_id, tag_key);

create or replace temp table updated_posts as
with old_tags as (
    select content_id, tag, private from tas where content_id in (select content_id from matches)
),

new_tags as (
    select content_id, tag, private from next_tags
)

select content_id from (
    select * exclude (entry, replaces_tags, replaces_private_tags, has_all_fields) from next_records
    except
    from post_records
)
union
select content_id from (from next_bookmarks except from bookmark)
union
select content_id from (from next_bibtex except from bibtex)
union
select content_id from (from new_tags except from old_tags)
union
select content_id from (from old_tags except from new_tags);

select count(*) from updated_posts;
