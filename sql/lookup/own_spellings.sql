-- One row for each of these users and each spelling they have used. Of a tag's rows, the last is the one to use.
select user_id, tag_key(tag), tag
from post_tags
where user_id in $user_ids::integer[]
group by user_id, tag
order by count(*), tag desc;
