-- A rule without a target is dropped.
delete from tag_merges where tag_key in (select unnest($tag_keys::varchar[]));

insert into tag_merges
select tag_key, target
from (select unnest($tag_keys::varchar[]) as tag_key, unnest($targets::varchar[]) as target)
where target is not null
order by tag_key;
