delete from next_records where content_id not in (select content_id from updated_posts);

update post_records
set
    posted_at = next_records.posted_at,
    private = next_records.private,
    match_key = next_records.match_key,
    original_id = next_records.original_id,
    extra = next_records.extra
from next_records
where post_records.content_id = next_records.content_id;

delete from bookmark
where content_id in (select content_id from next_bookmarks semi join updated_posts using (content_id));
insert into bookmark from next_bookmarks semi join updated_posts using (content_id) order by content_id;

delete from bibtex where content_id in (select content_id from next_bibtex semi join updated_posts using (content_id));
insert into bibtex from next_bibtex semi join updated_posts using (content_id) order by content_id;

delete from tas where content_id in (select content_id from updated_posts);
insert into tas
select * exclude (tag_key, position)
from next_tags
semi join updated_posts using (content_id)
order by content_id, accepted, position;
