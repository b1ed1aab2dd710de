-- The contexts of one kind with these names. Filtering by name alone comes first, because it can use the index.
with namesakes as materialized (
    select name, kind, context_id, shared_posts, shared_uses
    from context_index
    where name in (select unnest($names::varchar[]))
)

select name, context_id, shared_posts, shared_uses from namesakes where kind = $kind and shared_posts > 0;
