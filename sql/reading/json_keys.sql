-- The commonest keys, as objects that are keyed by their ids have no end of them.
with keys as (
    select unnest(case when json_valid(text) then json_keys(text) end) as key from file_records
)

select key from keys where key <> '' and not contains(key, chr(0)) group by key order by count(*) desc, key limit 200;
