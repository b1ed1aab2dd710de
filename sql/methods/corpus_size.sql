select
    coalesce(sum(shared_posts), 0)::bigint as uses,
    count(*) filter (shared_posts > 0) as tags,
    (select last_tag_id + 1 from tagrec_state) as id_limit
from tag_index;
