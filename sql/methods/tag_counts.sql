select context_id, tag_id, occurrences as weight
from context_tags
where context_id in (select unnest($context_ids::integer[])) and shared;
