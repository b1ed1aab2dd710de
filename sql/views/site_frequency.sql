create or replace view site_frequency as
select host, count(*) as posts, count(*) filter (len(tag_ids) = 0) as untagged_posts
from post_index
where host is not null
group by host;

comment on view site_frequency is 'One row for each host that has bookmarks.';
comment on column site_frequency.host is 'The host, without www.';
comment on column site_frequency.posts is 'Its bookmarks.';
comment on column site_frequency.untagged_posts is 'Of those, the ones with no tag.';
