insert into never_suggest
select min(pattern)
from (select unnest($patterns::varchar[]) as pattern)
where tag_key(pattern) not in (select tag_key(pattern) from never_suggest)
group by tag_key(pattern)
order by all
returning pattern;
