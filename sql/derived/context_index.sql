-- Rows are fetched one at a time, and reading one compressed value means unpacking many.
create or replace table context_index (
    context_id integer not null,
    kind varchar not null using compression uncompressed,
    name varchar not null using compression uncompressed,
    posts integer not null,
    shared_posts integer not null,
    shared_uses bigint not null,
    namesake_posts integer not null,
    best_tags bigint[] not null using compression uncompressed,
    latest_posts bigint[] not null using compression uncompressed
);

comment on table context_index is
    'One row for each context, with a cache of its best tags and latest posts for lookups.';
comment on column context_index.context_id is 'A compact key, which a rebuild may change.';
comment on column context_index.kind is 'user, resource, host, author, word or tag.';
comment on column context_index.name is 'The user name, resource, host, surname, word or tag key.';
comment on column context_index.posts is 'The tagged posts that have it.';
comment on column context_index.shared_posts is 'Of those, the shared ones. A user''s context counts all their posts.';
comment on column context_index.shared_uses is 'The tag assignments in the shared posts.';
comment on column context_index.namesake_posts is 'The shared posts that also have its name as a tag.';
comment on column context_index.best_tags is 'Its commonest shared tags, best first, each as posts * 2^32 + tag_id.';
comment on column context_index.latest_posts is 'Its latest shared posts, each as post_id * 2^32 + size.';
