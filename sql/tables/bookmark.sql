create table bookmark (
    content_id bigint not null,
    url_hash varchar,
    url varchar,
    description varchar,
    extended varchar,
    date timestamp
);

comment on table bookmark is 'One row for each bookmark post, as loaded, in the challenge''s columns.';
comment on column bookmark.content_id is 'The post.';
comment on column bookmark.url_hash is 'The MD5 of the URL, or the name of a resource that has no URL.';
comment on column bookmark.url is 'The URL as it was written.';
comment on column bookmark.description is 'The title.';
comment on column bookmark.extended is 'The note.';
comment on column bookmark.date is 'When it was posted. 1815-12-10 and NULL mean unknown.';
