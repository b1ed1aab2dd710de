-- The posts that meet every condition that is not NULL or empty. Answers how many posts and owners they are.
create or replace temp table selected_posts as
with at_url as (
    select content_id from post_index where resource = normal_url($url::varchar)
    union all
    select content_id from bibtex where url = $url
)

select content_id, user_name, source
from post_records
where
    (len($content_ids::bigint[]) = 0 or content_id in (select unnest($content_ids::bigint[])))
    and ($url is null or content_id in (select content_id from at_url))
    and ($user::varchar is null or user_name = $user)
    and ($source::varchar is null or source = $source);

select count(*), count(distinct user_name) from selected_posts;
