-- An entry keeps the id it came with if that is free. $content_id and $post_id are the next ones to give.
create or replace temp table kept_ids as
select min(entry) as entry, wanted_id as content_id
from entries
anti join matches using (entry)
anti join post_records on entries.wanted_id = post_records.content_id
where wanted_id is not null
group by wanted_id;

create or replace temp table new_posts as
with ordered as (
    select entry, row_number() over (order by posted_at nulls first, entry) - 1 as place
    from entries
    anti join matches using (entry)
),

first_free as (
    select greatest($content_id, max(content_id) + 1) as content_id from kept_ids where content_id < 999999999999999
)

select
    entry,
    coalesce(kept_ids.content_id, (select content_id from first_free) + place) as content_id,
    ($post_id + place)::integer as post_id
from ordered
left join kept_ids using (entry);
