with relations as (
    select database_name, schema_name, table_name as name, 'table' as kind, comment from duckdb_tables()
    union all
    select database_name, schema_name, view_name as name, 'view' as kind, comment from duckdb_views()
    where not internal
),

relation_columns as (
    select
        schema_name,
        table_name as name,
        list({ 'name': column_name, 'type': lower(data_type), 'meaning': comment } order by column_index) as columns
    from duckdb_columns()
    where database_name = current_database()
    group by schema_name, table_name
),

objects as (
    select relations.*, []::varchar[] as parameters, relation_columns.columns
    from relations
    left join relation_columns using (schema_name, name)
    union all by name
    select database_name, schema_name, function_name as name, replace(function_type, '_', ' ') as kind, comment, parameters
    from duckdb_functions()
    where not internal and function_type in ('macro', 'table_macro')
)

select schema_name, name, kind, comment, parameters, coalesce(columns, []) as columns
from objects
where database_name = current_database()
order by list_position(['view', 'table macro', 'macro', 'table'], kind), schema_name, name, parameters;
