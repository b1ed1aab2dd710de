insert into post_records by name
select
    new_posts.content_id,
    entries.content_type,
    new_posts.post_id,
    coalesce(entries.source, input_files.source) as source,
    entries.original_id,
    entries.user_name,
    entries.posted_at,
    coalesce(entries.private, false) as private,
    entries.match_key,
    entries.extra
from new_posts
inner join entries using (entry)
inner join input_files on file_of(entry) = input_files.file_id
order by new_posts.post_id;

insert into bookmark
select entry_bookmarks.* replace (new_posts.content_id as content_id)
from new_posts
inner join entry_bookmarks on new_posts.entry = entry_bookmarks.content_id
order by new_posts.post_id;

insert into bibtex
select entry_bibtex.* replace (new_posts.content_id as content_id)
from new_posts
inner join entry_bibtex on new_posts.entry = entry_bibtex.content_id
order by new_posts.post_id;

insert into tas
select
    entries.user_name,
    entry_tags.tag,
    new_posts.content_id,
    entries.content_type,
    entry_tags.date,
    entry_tags.private,
    entry_tags.accepted
from new_posts
inner join entries using (entry)
inner join entry_tags using (entry)
order by new_posts.post_id, entry_tags.position;
