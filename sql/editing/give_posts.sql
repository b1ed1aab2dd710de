create or replace temp table given_posts as
with given as (
    select
        unnest($content_ids::bigint[]) as content_id,
        unnest($users::varchar[]) as user_name,
        unnest($content_types::integer[]) as content_type,
        unnest($urls::varchar[]) as url,
        unnest($resources::varchar[]) as hash,
        unnest($titles::varchar[]) as title,
        unnest($texts::varchar[]) as text,
        unnest($authors::varchar[]) as author,
        unnest($times::timestamp[]) as posted_at
)

select * replace (coalesce(hash, if(content_type = 1, md5(url), publication_hash(title, author, null))) as hash)
from given;
