-- For each given post, its resource and its owner's latest post on that resource.
with given as materialized (
    select content_id as place, user_name, content_type, resource_of(content_type, url, hash) as resource
    from given_posts
),

owned as materialized (
    select content_id, post_id, user_name, content_type from post_records semi join given using (user_name, content_type)
),

publications as materialized (
    select content_id, title, author
    from bibtex
    where content_id in (select content_id from owned where content_type = 2)
),

-- A given publication has no year, so the stored ones are also named without theirs.
resources as (
    select content_id, resource from post_index where resource in (select resource from given)
    union all
    select content_id, publication_hash(title, author, null) from publications
),

stored as (
    select * from owned inner join resources using (content_id)
)

select resource, arg_max(stored.content_id, stored.post_id)
from given
left join stored using (user_name, content_type, resource)
group by place, resource
order by place;
