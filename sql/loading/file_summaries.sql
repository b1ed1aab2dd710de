-- A dump's records are the rows of its tables, and they never merge. Elsewhere a loaded record is a post.
with rejected as (
    select file_id, count(*) as rejected from rejections group by file_id
),

posts as (
    select file_of(entry) as file_id, count(*) as posts from entries group by file_id
)

select
    name as file,
    format,
    records as read,
    case when format = 'dump' then records - coalesce(rejected, 0) else coalesce(posts, 0) end as loaded,
    records - loaded - coalesce(rejected, 0) as merged,
    coalesce(rejected, 0) as rejected
from input_files
left join rejected using (file_id)
left join posts using (file_id)
order by file_id;
