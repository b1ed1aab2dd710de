create or replace view posts as
with tag_lists as (
    select
        post_id,
        list_sort(list(tag)) as tags
    from post_tags
    group by post_id
)

select
    post_texts.content_id,
    case post_texts.content_type when 1 then 'bookmark' else 'bibtex' end as type,
    post_texts.user_name,
    post_texts.url,
    post_texts.title,
    coalesce(tag_lists.tags, []) as tags,
    post_texts.posted_at,
    post_texts.text,
    post_texts.author,
    post_index.resource,
    post_index.host,
    post_texts.private,
    post_texts.post_id
from post_texts
inner join post_index on post_texts.post_id = post_index.post_id
left join tag_lists on post_texts.post_id = tag_lists.post_id;

comment on view posts is 'One row for each post, tagged or not.';
comment on column posts.content_id is 'The post''s id, as commands take it.';
comment on column posts.type is 'bookmark or bibtex.';
comment on column posts.user_name is 'The owner.';
comment on column posts.url is 'The URL as it was written.';
comment on column posts.title is 'The title.';
comment on column posts.tags is 'Its tags after merges, sorted. Empty if it has none.';
comment on column posts.posted_at is 'When it was posted. NULL if unknown.';
comment on column posts.text is 'A bookmark''s note, or a publication''s abstract, journal, booktitle and description.';
comment on column posts.author is 'A publication''s authors, or else its editors.';
comment on column posts.resource is 'Its normalised URL, or the hash or name of what it is about.';
comment on column posts.host is 'A bookmark''s host, without www.';
comment on column posts.private is 'Whether it is private.';
comment on column posts.post_id is 'Its place in load order.';
