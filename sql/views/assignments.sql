create or replace view assignments as
select
    post_records.content_id,
    post_records.user_name,
    tag_index.tag,
    post_tags.tag as spelling,
    post_records.posted_at,
    case post_records.content_type when 1 then 'bookmark' else 'bibtex' end as type,
    post_index.resource,
    post_index.host,
    post_tags.tag_id,
    post_tags.post_id
from post_tags
inner join tag_index on post_tags.tag_id = tag_index.tag_id
inner join post_records on post_tags.post_id = post_records.post_id
inner join post_index on post_tags.post_id = post_index.post_id;

comment on view assignments is 'One row for each post and tag, after merges, with spellings of one tag counted as one.';
comment on column assignments.content_id is 'The post.';
comment on column assignments.user_name is 'Who gave the tag.';
comment on column assignments.tag is 'The tag in its commonest spelling.';
comment on column assignments.spelling is 'The tag as this post spells it.';
comment on column assignments.posted_at is 'When the post was made. NULL if unknown.';
comment on column assignments.type is 'bookmark or bibtex.';
comment on column assignments.resource is 'What the post is about.';
comment on column assignments.host is 'A bookmark''s host, without www.';
comment on column assignments.tag_id is 'The tag, as in tag_index.';
comment on column assignments.post_id is 'The post''s place in load order.';
