create or replace temp table offered_tags as
select
    unnest($content_ids::bigint[]) as content_id,
    unnest($tags::varchar[]) as tag,
    generate_subscripts($tags::varchar[], 1) as place;
