with namesakes as materialized (
    select name, kind, context_id from context_index where name in (select unnest($users::varchar[]))
)

select name, context_id from namesakes where kind = 'user';
