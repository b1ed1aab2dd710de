create or replace table context_tags (
    context_id integer not null,
    tag_id integer not null,
    shared boolean not null,
    posts integer not null,
    occurrences integer not null
);

comment on table context_tags is
    'One row for each context, tag and visibility: the full counts behind every statistic.';
comment on column context_tags.context_id is 'The context, as in context_index.';
comment on column context_tags.tag_id is 'The tag, as in tag_index.';
comment on column context_tags.shared is 'These counts may shape the suggestions of anyone who asks about the context.';
comment on column context_tags.posts is 'The posts that have both.';
comment on column context_tags.occurrences is 'The same, with each post counted as often as it has the word.';
