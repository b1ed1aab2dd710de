-- Narrows the counting to the changed posts as the index has them now, and answers how many have tags.
drop view if exists temp.visible_tags;

create or replace temp table indexed_changes as
select post_id, user_id
from post_index
where content_id in (select content_id from changed_posts) and user_id is not null;

create temp view visible_tags as
select * from post_tags semi join indexed_changes using (user_id, post_id);

select count(*) from indexed_changes;
