-- The identity of each tag, after merges.
with written as (
    select distinct unnest($tags::varchar[]) as tag
)

select written.tag, tag_key(coalesce(tag_merges.target, written.tag))
from written
left join tag_merges on tag_key(written.tag) = tag_merges.tag_key;
