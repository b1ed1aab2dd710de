create or replace view tag_cooccurrence as
select
    tags.tag,
    related.tag as related_tag,
    context_counts.posts,
    jaccard_index(context_counts.posts, context_counts.context_posts, related.posts) as jaccard,
    context_counts.posts / context_counts.context_posts as probability,
    context_counts.name as tag_key
from context_counts
inner join tag_index as tags on context_counts.name = tags.tag_key
inner join tag_index as related on context_counts.tag_id = related.tag_id
where context_counts.kind = 'tag' and tags.tag_id <> related.tag_id;

comment on view tag_cooccurrence is 'One row for each ordered pair of different tags that share a post.';
comment on column tag_cooccurrence.tag is 'A tag, in its commonest spelling.';
comment on column tag_cooccurrence.related_tag is 'A tag that is used with it.';
comment on column tag_cooccurrence.posts is 'The count of posts that have both.';
comment on column tag_cooccurrence.jaccard is 'The symmetric measure: posts with both, over posts with either.';
comment on column tag_cooccurrence.probability is
    'The asymmetric measure P(related_tag | tag): posts with both, over posts with tag.';
comment on column tag_cooccurrence.tag_key is 'The identity of tag. A filter on this column is the quickest.';
