-- One row for each of these users and each tag they have used, in the spelling they use most.
with spellings as (
    select user_id, tag_id, tag, count(*) as posts
    from post_tags
    where user_id in (select unnest($user_ids::integer[]))
    group by user_id, tag_id, tag
)

select user_id, tag_key, min((-spellings.posts, spellings.tag))[2] as tag
from spellings
inner join tag_index using (tag_id)
group by user_id, tag_key;
