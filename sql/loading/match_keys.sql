create or replace temp table matches as
with stored as (
    select
        content_id,
        user_name,
        content_type,
        match_key,
        row_number() over (partition by user_name, content_type, match_key order by post_id) as copy
    from post_records
    semi join entries using (user_name, content_type, match_key)
)

select entries.entry, stored.content_id
from stored
inner join entries using (user_name, content_type, match_key, copy);

-- Whether both sides have posts left that could still be the same.
select exists (
    from (select user_name from post_records anti join matches using (content_id))
    semi join (select user_name from entries anti join matches using (entry)) using (user_name)
);
