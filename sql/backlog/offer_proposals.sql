create or replace temp table new_proposals as
select
    unnest($content_ids::bigint[]) as content_id,
    unnest($tags::varchar[]) as tag,
    unnest($scores::double[]) as score,
    unnest($ranks::integer[]) as rank,
    unnest($reasons::varchar[][]) as reasons;
