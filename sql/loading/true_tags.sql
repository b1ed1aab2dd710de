select wanted_id, content_type, list(tag order by position)
from entries
inner join entry_tags using (entry)
group by entry, wanted_id, content_type
order by entry;
