-- The core's posts are all kept. A tag is in the core or not as a whole, so the others are deleted by name.
create or replace temp table core_assignments as
select post_id, tag_id from post_core($level);

create or replace temp table split_posts as
select post_id, content_id, false as held_out
from post_index
semi join core_assignments using (post_id);

select count(*) from split_posts;
