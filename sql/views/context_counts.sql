create or replace view context_counts as
select
    context_index.kind,
    context_index.name,
    context_index.posts as context_posts,
    context_tags.context_id,
    context_tags.tag_id,
    sum(context_tags.posts)::bigint as posts,
    sum(context_tags.occurrences)::bigint as occurrences
from context_index
inner join context_tags on context_index.context_id = context_tags.context_id
group by context_index.kind, context_index.name, context_index.posts, context_tags.context_id, context_tags.tag_id;

comment on view context_counts is 'One row for each context and tag that share a post, private or not.';
comment on column context_counts.kind is 'user, resource, host, author, word or tag.';
comment on column context_counts.name is 'The user name, resource, host, surname, word or tag key.';
comment on column context_counts.context_posts is 'The tagged posts that have the context.';
comment on column context_counts.context_id is 'The context, as in context_index.';
comment on column context_counts.tag_id is 'The tag, as in tag_index.';
comment on column context_counts.posts is 'The posts that have both.';
comment on column context_counts.occurrences is 'The same, with each post counted as often as it has the word.';
