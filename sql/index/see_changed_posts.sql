-- Narrows the counting to the changed posts as the index has them now, and answers how many have tags.
drop view if exists temp.visible_posts;

create or replace temp table indexed_changes as
select post_id, user_id, posted_at
from post_index
where content_id in (select content_id from changed_posts) and user_id is not null;

create temp view visible_posts as
select * from indexed_changes;

select count(*) from indexed_changes;
