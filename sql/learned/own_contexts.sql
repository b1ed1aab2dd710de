-- The posts in which a user had a context, for pairs written as user_id * 2^32 + context_id.
select context_id, post_id
from post_contexts
where
    user_id in $users::integer[]
    and post_id >= $first_post
    and (shared or not $shared_only)
    and (user_id::bigint << 32) + context_id in (select unnest($pairs::bigint[]));
