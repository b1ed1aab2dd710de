create or replace temp view visible_posts as
select post_id, user_id, posted_at from post_index;
