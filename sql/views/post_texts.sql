create or replace view post_texts as
with contents as (
    select
        content_id,
        1 as content_type,
        url,
        url_hash as hash,
        description as title,
        extended as text,
        null::varchar as author
    from bookmark
    union all
    select
        content_id,
        2 as content_type,
        url,
        simhash1 as hash,
        title,
        nullif(concat_ws(e'\n', bibtexAbstract, journal, booktitle, description), '') as text,
        coalesce(nullif(author, ''), editor) as author
    from bibtex
)

select
    post_records.content_id,
    post_records.post_id,
    post_records.content_type,
    post_records.user_name,
    post_records.posted_at,
    post_records.private,
    contents.url,
    contents.hash,
    contents.title,
    contents.text,
    contents.author
from post_records
left join contents
    on post_records.content_id = contents.content_id and post_records.content_type = contents.content_type;

comment on view post_texts is 'One row for each post, with the fields that methods read.';
comment on column post_texts.content_id is 'The post.';
comment on column post_texts.post_id is 'Its place in load order.';
comment on column post_texts.content_type is '1 for a bookmark, 2 for a publication.';
comment on column post_texts.user_name is 'The owner.';
comment on column post_texts.posted_at is 'When it was posted. NULL if unknown.';
comment on column post_texts.private is 'Whether it is private.';
comment on column post_texts.url is 'The URL as it was written.';
comment on column post_texts.hash is 'A bookmark''s url_hash or a publication''s simhash1.';
comment on column post_texts.title is 'The title.';
comment on column post_texts.text is 'A bookmark''s note, or a publication''s abstract, journal, booktitle and description.';
comment on column post_texts.author is 'A publication''s authors, or else its editors.';
