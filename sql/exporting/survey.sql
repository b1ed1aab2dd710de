with owned as (
    select post_records.*, post_texts.url
    from post_records
    inner join post_texts using (content_id)
    where $user::varchar is null or post_records.user_name = $user
),

fitting as (
    select *
    from owned
    where content_type in (select unnest($content_types)) and (url <> '' or not $needs_url)
)

select
    (select count(*) from owned) as owned,
    count(*) as fitting,
    count(*) filter (private) as private_posts,
    (select count(*) from tas where private and content_id in (select content_id from fitting)) as private_tags,
    count(distinct user_name) as users,
    coalesce(min(post_id), 1) as first,
    coalesce(max(post_id), 0) as last
from fitting;
