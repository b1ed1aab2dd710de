-- The caller picks the kind: a second condition would keep DuckDB from using the index on name.
select kind, name, context_id, shared_posts, shared_uses, namesake_posts, best_tags, latest_posts
from context_index
where name in (select unnest($names::varchar[]));
