create table post_records (
    content_id bigint not null,
    content_type integer not null,
    post_id integer not null,
    source varchar not null,
    original_id varchar,
    user_name varchar not null,
    posted_at timestamp,
    private boolean not null default false,
    match_key varchar,
    extra json
);

comment on table post_records is 'One row for each post, tagged or not, with what the challenge''s tables cannot hold.';
comment on column post_records.content_id is
    'The post. Unique in the database; a dump''s own id is kept unless it is taken.';
comment on column post_records.content_type is '1 for a bookmark, 2 for a publication.';
comment on column post_records.post_id is
    'The post''s place in load order, which the derived tables use as a compact key.';
comment on column post_records.source is 'The file or folder it was loaded from.';
comment on column post_records.original_id is 'Its id or citation key in that source.';
comment on column post_records.user_name is 'The owner.';
comment on column post_records.posted_at is 'When it was posted, in UTC. NULL if unknown.';
comment on column post_records.private is 'With several users, it shapes only its owner''s suggestions.';
comment on column post_records.match_key is 'What a later load must share, with the owner, to update this post.';
comment on column post_records.extra is 'Fields of the source that have no column.';
