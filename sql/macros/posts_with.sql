create or replace macro posts_with(wanted_kind, written) as table
with namesakes as materialized (
    select kind, context_id from context_index where name = context_name(wanted_kind, written)
),

-- Untagged posts have no contexts, but they do have an owner and a host.
found as (
    select post_id from post_contexts
    where
        wanted_kind not in ('user', 'host')
        and context_id = (select context_id from namesakes where kind = wanted_kind)
    union all
    select post_id from post_records where wanted_kind = 'user' and user_name = written
    union all
    select post_id from post_index where wanted_kind = 'host' and host = context_name('host', written)
)

select post_id, content_id, user_id, posted_at, host, tag_ids from post_index semi join found using (post_id);

comment on macro table posts_with is
    'One row for each post of a user or host, or each tagged post with a tag or word, as in '
    'posts_with(''tag'', ''python''). Columns: post_id, content_id, user_id, posted_at, host, tag_ids.';
