-- The caller picks the users: a second condition would keep DuckDB from using the index on name.
select name, kind, context_id from context_index where name in $users::varchar[];
