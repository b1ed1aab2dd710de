-- One row for each assignment of these users.
with users as (
    select unnest($users::integer[]) as user_id
),

times as (
    select post_id, coalesce(epoch(posted_at), 'nan') as time from post_index where user_id in (select * from users)
)

select user_id, post_id, time, tag_id, in_text
from post_tags
inner join times using (post_id)
where user_id in (select * from users) and (shared or not $shared_only);
