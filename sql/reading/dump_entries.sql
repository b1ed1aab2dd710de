-- A post may lack its tags or its content. Its key holds the resource, as every dump numbers its posts from 1.
create or replace temp table dump_entries as
select
    coalesce(entry_at($tas, dump_posts.line), entry_at(dump_contents.file_id, dump_contents.line)) as entry,
    content_id,
    content_type,
    coalesce(dump_posts.user_name, $owner) as user_name,
    coalesce(dump_posts.posted_at, nullif(dump_contents.date, timestamp '1815-12-10')) as posted_at,
    dump_contents.resource,
    dump_contents.line as content_line
from dump_posts
full join dump_contents using (content_id, content_type);

insert into entries by name
select
    entry,
    content_type,
    user_name,
    concat_ws(' ', 'dump', content_id, coalesce(left(resource, 12), posted_at::varchar, md5($source))) as match_key,
    posted_at,
    content_id as wanted_id,
    content_id::varchar as original_id
from dump_entries;

insert into entry_tags by name
select entry, line as position, tag, date
from dump_tas
inner join dump_entries using (content_id, content_type);

insert into entry_bookmarks
select dump_entries.entry, dump_bookmark.* exclude (line, content_id)
from dump_bookmark
inner join dump_entries on dump_bookmark.line = dump_entries.content_line and dump_entries.content_type = 1;

insert into entry_bibtex
select dump_entries.entry, dump_bibtex.* exclude (line, content_id)
from dump_bibtex
inner join dump_entries on dump_bibtex.line = dump_entries.content_line and dump_entries.content_type = 2;

drop table temp.dump_tas;
drop table temp.dump_bookmark;
drop table temp.dump_bibtex;
drop table temp.dump_posts;
drop table temp.dump_contents;
drop table temp.dump_entries;
