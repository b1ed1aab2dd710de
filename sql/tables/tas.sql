create table tas (
    "user" varchar not null,
    tag varchar not null,
    content_id bigint not null,
    content_type integer not null,
    date timestamp,
    private boolean not null default false,
    accepted boolean not null default false
);

comment on table tas is 'One row for each tag assignment, as loaded. Starts with the challenge''s columns.';
comment on column tas."user" is 'Who gave the tag.';
comment on column tas.tag is 'The tag as it was written, before any merge.';
comment on column tas.content_id is 'The post.';
comment on column tas.content_type is '1 for a bookmark, 2 for a publication.';
comment on column tas.date is 'When the tag was given. 1815-12-10 and NULL mean unknown.';
comment on column tas.private is 'The tag is private even if its post is not, as dot tags are in Pinboard.';
comment on column tas.accepted is 'The tag was given here, so loading a newer export keeps it.';
