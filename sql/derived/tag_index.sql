create or replace table tag_index (
    tag_id integer not null,
    tag_key varchar not null,
    tag varchar not null,
    posts integer not null,
    users integer not null,
    shared_tag varchar,
    shared_posts integer not null,
    shared_users integer not null,
    shared_in_text integer not null,
    shared_last_at timestamp
);

comment on table tag_index is 'One row for each tag in use.';
comment on column tag_index.tag_id is 'A compact key, which a rebuild may change.';
comment on column tag_index.tag_key is 'The tag''s identity.';
comment on column tag_index.tag is 'Its commonest spelling.';
comment on column tag_index.posts is 'The posts that have it.';
comment on column tag_index.users is 'The users who use it.';
comment on column tag_index.shared_tag is 'Its commonest spelling in shared posts.';
comment on column tag_index.shared_posts is 'The shared posts that have it.';
comment on column tag_index.shared_users is 'The users who use it in shared posts.';
comment on column tag_index.shared_in_text is 'The shared posts that have it in their own text too.';
comment on column tag_index.shared_last_at is 'Its last dated use in a shared post.';
