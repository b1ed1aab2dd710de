create or replace table post_tags (
    post_id integer not null,
    user_id integer not null,
    tag_id integer not null,
    tag varchar not null,
    shared boolean not null,
    in_text tinyint not null
);

comment on table post_tags is 'One row for each post and tag, after merges.';
comment on column post_tags.post_id is 'The post, as in post_records.';
comment on column post_tags.user_id is 'The owner, as a context id.';
comment on column post_tags.tag_id is 'The tag, as in tag_index.';
comment on column post_tags.tag is 'The tag as this post spells it.';
comment on column post_tags.shared is 'It may shape other users'' suggestions.';
comment on column post_tags.in_text is '1 if the post''s own text has the tag, 2 if only as joined words, else 0.';
