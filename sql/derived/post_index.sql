create or replace table post_index (
    post_id integer not null,
    content_id bigint not null,
    user_id integer,
    posted_at timestamp,
    resource varchar,
    host varchar,
    tag_ids integer[] not null,
    shared_tag_ids integer[] not null
);

comment on table post_index is 'One row for each post, tagged or not, with its resource and its tag ids.';
comment on column post_index.post_id is 'The post, as in post_records.';
comment on column post_index.content_id is 'The post, as in the raw tables.';
comment on column post_index.user_id is 'The owner, as a context id. NULL if the post has no tags.';
comment on column post_index.posted_at is 'When it was posted.';
comment on column post_index.resource is 'Its normalised URL, or the hash or name of what it is about.';
comment on column post_index.host is 'A bookmark''s host, without www.';
comment on column post_index.tag_ids is 'All its tags.';
comment on column post_index.shared_tag_ids is 'The tags that may shape other users'' suggestions.';
