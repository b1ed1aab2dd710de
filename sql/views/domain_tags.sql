create or replace view domain_tags as
with shares as (
    select name, tag_id, posts, posts / sum(posts) over (partition by name) as probability
    from context_counts
    where kind = 'host'
)

select
    shares.name as host,
    tag_index.tag,
    shares.posts,
    shares.probability
from shares
inner join tag_index on shares.tag_id = tag_index.tag_id;

comment on view domain_tags is 'One row for each host and each tag that its bookmarks have.';
comment on column domain_tags.host is 'The host, without www: ant.apache.org and apache.org are two.';
comment on column domain_tags.tag is 'The tag in its commonest spelling.';
comment on column domain_tags.posts is 'The host''s bookmarks that have it.';
comment on column domain_tags.probability is 'P(tag | site): its share of the assignments on this host.';
