create or replace table post_contexts (
    post_id integer not null,
    user_id integer not null,
    context_id integer not null,
    occurrences integer not null,
    size integer not null,
    shared boolean not null
);

comment on table post_contexts is
    'One row for each tagged post and each context it has: its user, resource, host, authors, words and tags.';
comment on column post_contexts.post_id is 'The post, as in post_records.';
comment on column post_contexts.user_id is 'The owner, as a context id.';
comment on column post_contexts.context_id is 'The context, as in context_index.';
comment on column post_contexts.occurrences is 'How often a word occurs in the post. 1 for other kinds.';
comment on column post_contexts.size is 'The post''s distinct words and shared tags, plus one: its length for cosines.';
comment on column post_contexts.shared is 'The post feeds this context for everyone who asks about it.';
