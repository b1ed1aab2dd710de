-- A resource may also be named by its URL, or by the url_hash of a bookmark that has one.
with aliases as (
    select distinct unnest($names::varchar[]) as name
),

unknown as materialized (
    select name from aliases
    where name not in (select name from context_index where name in (select name from aliases) and kind = 'resource')
)

select name, normal_url(name) from unknown where contains(name, '://')
union all
select url_hash, normal_url(min(url)) from bookmark where url_hash in (select name from unknown) and url <> '' group by url_hash;
