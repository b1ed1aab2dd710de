-- One row for each assignment of these users. A post's rows stay together.
select
    user_id,
    post_id,
    coalesce(epoch(posted_at), 'nan') as time,
    unnest(case when $shared_only then shared_tag_ids else tag_ids end) as tag_id
from post_index
where user_id in (select unnest($users::integer[]));
