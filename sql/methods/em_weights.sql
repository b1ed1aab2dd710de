-- The fit may be older than the counts. A word and tag that no shared post has any more are left out.
with still_shared as (
    select context_id, tag_id
    from context_tags
    where context_id in (select unnest($context_ids::integer[])) and shared
)

select context_id, tag_id, probability as weight
from em_translations
semi join still_shared using (context_id, tag_id)
where context_id in (select unnest($context_ids::integer[]));
