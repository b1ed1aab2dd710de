-- Ids made here start far above a dump's own, so that a dump loaded later can keep those.
select
    coalesce(max(content_id) filter (content_id between 1000000001 and 999999999999999), 1000000000) + 1 as content_id,
    coalesce(max(post_id), 0) + 1 as post_id
from post_records;
