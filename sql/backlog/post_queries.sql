-- Stored posts in the fields of a Query. A publication's text joins several fields, and so may pass the limit on one.
-- The date is left out: beside an old date every later use of a tag looks fresh, and scores come out too high.
with wanted as materialized (
    select unnest($post_ids::integer[]) as post_id
),

tag_lists as (
    select post_id, list_sort(list(tag)) as tags from post_tags semi join wanted using (post_id) group by post_id
)

select
    content_id,
    user_name as "user",
    url,
    title,
    left(text, $longest) as text,
    author,
    hash as resource,
    list_slice(coalesce(tag_lists.tags, []), 1, $most_tags) as tags,
    case content_type when 1 then 'bookmark' else 'bibtex' end as type
from post_texts
semi join wanted using (post_id)
left join tag_lists using (post_id)
order by post_id;
