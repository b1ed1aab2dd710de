-- The first posts that have one of these tags in the raw table, each with the number of all such posts.
with spellings as materialized (
    select distinct tag from tas
),

found as (
    select distinct content_id
    from tas
    where tag in (select tag from spellings where tag_key(tag) in (select unnest($tag_keys::varchar[])))
)

select content_id, count(*) over () from found limit $most;
