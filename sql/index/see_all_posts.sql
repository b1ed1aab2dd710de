create or replace temp view visible_posts as
select post_id, user_id, posted_at from post_index;

create or replace temp view visible_tags as
select * from post_tags;
