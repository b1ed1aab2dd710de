with wanted as materialized (
    select unnest($tag_keys::varchar[]) as tag_key
),

matches as (
    select post_id, null as proposed_tag, null as score
    from post_tags
    where tag_id in (select tag_id from tag_index semi join wanted using (tag_key))
    union all
    select post_id, tag, score
    from open_proposals
    semi join wanted using (tag_key)
    inner join post_records using (content_id)
    where $proposed and ($min_score::double is null or score >= $min_score)
),

found as (
    select
        post_id,
        count(*) - count(score) as own_tags,
        list_sort(list(proposed_tag) filter (score is not null)) as proposed,
        min(score) as score
    from matches
    group by post_id
    having count(*) >= $needed
),

ranked as materialized (
    select
        post_id,
        coalesce(proposed, []) as proposed,
        score,
        row_number() over (
            order by own_tags desc, coalesce(len(proposed), 0) desc, score desc, posted_at desc nulls last, post_id desc
        ) as place
    from found
    inner join post_records using (post_id)
    where $user::varchar is null or user_name = $user
    order by place
    limit $limit
),

tag_lists as (
    select post_id, list_sort(list(tag)) as tags from post_tags semi join ranked using (post_id) group by post_id
)

select content_id, user_name, title, url, posted_at, coalesce(tags, []), proposed, score
from ranked
inner join post_texts using (post_id)
left join tag_lists using (post_id)
order by place;
