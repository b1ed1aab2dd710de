create or replace temp macro alike(title, other) as
starts_with(lower(title), lower(other))
or starts_with(lower(other), lower(title))
or levenshtein(lower(left(title, 200)), lower(left(other, 200))) <= length(left(title, 200)) / 4;

-- Pairs the entries and posts whose keys differ though they are the same post, each at most once.
insert into matches
with fresh as (
    select
        entries.*,
        input_files.format,
        input_files.source as file_source,
        coalesce(entry_bookmarks.url, entry_bibtex.url) <> '' as has_url,
        resource_of(content_type, entry_bookmarks.url, coalesce(url_hash, simhash1)) as resource,
        coalesce(entry_bookmarks.description, entry_bibtex.title) as title,
        publication_hash(entry_bibtex.title, entry_bibtex.author, null) as work_without_year
    from entries
    anti join matches using (entry)
    inner join input_files on file_of(entry) = input_files.file_id
    left join entry_bookmarks on entry = entry_bookmarks.content_id
    left join entry_bibtex on entry = entry_bibtex.content_id
),

stored as (
    select post_records.*, post_index.resource, post_texts.title
    from post_records
    anti join matches using (content_id)
    semi join fresh using (user_name, content_type)
    inner join post_index using (content_id)
    inner join post_texts using (content_id)
),

pairs as (
    -- An export of this collection, in a format that cannot hold the key.
    select 1 as rule, fresh.entry, stored.content_id
    from fresh
    inner join stored using (user_name, content_type)
    where
        fresh.wanted_id = stored.content_id
        and fresh.resource is not distinct from stored.resource
        and (fresh.resource is not null or fresh.format <> 'dump')
        and coalesce(fresh.title, '') = coalesce(stored.title, '')
    union all
    -- The URL moved to https or lost a tracking parameter, or the entry got another citation key.
    select 2 as rule, fresh.entry, stored.content_id
    from fresh
    inner join stored using (user_name, content_type, resource)
    where
        (fresh.has_url or content_type = 2)
        and fresh.wanted_id is null
        and not starts_with(stored.match_key, 'dump ')
    union all
    -- The entry's title, author or year was corrected. Keys such as smith2020 recur, so the key alone is not enough.
    select 3 as rule, fresh.entry, stored.content_id
    from fresh
    inner join stored using (user_name, content_type, original_id)
    where
        content_type = 2
        and fresh.wanted_id is null
        and not starts_with(stored.match_key, 'dump ')
        and (fresh.file_source = stored.source or alike(fresh.title, stored.title))
    union all
    -- The publication came from tagrec add, which takes no year.
    select 4 as rule, fresh.entry, stored.content_id
    from fresh
    inner join stored using (user_name, content_type)
    where stored.source = 'added' and fresh.format <> 'dump' and fresh.work_without_year = stored.resource
)

select entry, content_id
from pairs
qualify
    row_number() over (partition by entry order by rule, content_id) = 1
    and row_number() over (partition by content_id order by rule, entry) = 1;
