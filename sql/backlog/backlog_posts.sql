-- The posts with too few tags, not counting those on the never-suggest list.
with uncounted as (
    select post_id, count(*) as tags
    from post_tags
    where tag_id in (select tag_id from tag_index where tag_key in (select unnest($uncounted::varchar[])))
    group by post_id
)

select post_id
from post_index
left join uncounted using (post_id)
where
    len(post_index.tag_ids) - coalesce(uncounted.tags, 0) < $fewer_than
    and ($user::varchar is null or post_id in (select post_id from post_records where user_name = $user))
order by post_id;
