create or replace temp table matches as
select entries.entry, min(post_records.content_id) as content_id
from entries
inner join post_records using (user_name, content_type, match_key)
group by entries.entry;

select count(*) from matches;
